add_library(random_scene STATIC random_scene.c tally.c)
target_link_libraries(random_scene PUBLIC trundle::trundle trundle_reference)

trundle_unit_test(reference SOURCES test_reference.c LIBRARIES random_scene trundle_reference)
trundle_unit_test(hollows SOURCES test_hollows.c LIBRARIES trundle::trundle trundle_reference)

foreach(name bounds bounds_train bounds_drive)
  add_executable(test_${name} ${name}.c)
  target_link_libraries(test_${name} PRIVATE random_scene trundle_reference)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
add_test(NAME bounds_long COMMAND test_bounds 21000)
set_tests_properties(bounds_long PROPERTIES LABELS "full;rig" TIMEOUT 1800)

# The sine table with one entry 4 LSB too high. Linked first, it takes the place of the core's.
set(table_file ${PROJECT_SOURCE_DIR}/core/src/fixed/sine_table.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table_file})
file(READ ${table_file} table)
string(REPLACE " 759250125," " 759250125 + (4 << 14)," table "${table}")
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/damaged_table.c CONTENT "${table}")
add_library(damaged_table OBJECT ${CMAKE_CURRENT_BINARY_DIR}/damaged_table.c)
target_include_directories(damaged_table PRIVATE ${PROJECT_SOURCE_DIR}/core/src/fixed)
target_link_libraries(damaged_table PRIVATE trundle::trundle)

add_executable(damaged-compare ${PROJECT_SOURCE_DIR}/tools/compare/main.c)
target_link_libraries(damaged-compare PRIVATE damaged_table trundle_comparator)
add_executable(damaged-bounds bounds.c)
target_link_libraries(damaged-bounds PRIVATE damaged_table random_scene trundle_reference)

trundle_script_test(compare test_compare.py)
