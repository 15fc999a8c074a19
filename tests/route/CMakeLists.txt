trundle_unit_test(course SOURCES test_course.c LIBRARIES trundle_route)

add_library(seeded_surface STATIC seeded_surface.c)
target_link_libraries(seeded_surface PUBLIC trundle_base)
target_include_directories(seeded_surface PUBLIC .)

trundle_unit_test(route_search SOURCES test_route_search.c
  LIBRARIES seeded_surface trundle_reference trundle_route)

add_test(NAME route_search_long COMMAND test_route_search 300)
set_tests_properties(route_search_long
  PROPERTIES LABELS "full;rig" TIMEOUT 1800)

trundle_script_test(check_path test_check_path.py)
