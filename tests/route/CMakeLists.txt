add_library(seeded_surface STATIC seeded_surface.c)
target_link_libraries(seeded_surface PUBLIC trundle_base)
target_include_directories(seeded_surface PUBLIC .)

add_library(brute_force STATIC brute_force.c)
target_link_libraries(brute_force PUBLIC trundle_passage)
target_include_directories(brute_force PUBLIC .)

trundle_unit_test(course SOURCES test_course.c LIBRARIES trundle_passage)
trundle_unit_test(passage SOURCES test_passage.c LIBRARIES seeded_surface trundle_passage)
trundle_unit_test(seeded_drives SOURCES test_seeded_drives.c LIBRARIES seeded_surface brute_force)

add_test(NAME seeded_drives_long COMMAND test_seeded_drives 120)
set_tests_properties(seeded_drives_long PROPERTIES LABELS "full;rig" TIMEOUT 1800)

trundle_script_test(check_path test_check_path.py)
