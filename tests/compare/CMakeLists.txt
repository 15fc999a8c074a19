trundle_unit_test(reference SOURCES test_reference.c random_scene.c LIBRARIES trundle_reference)
add_executable(test_bounds bounds.c random_scene.c)
target_link_libraries(test_bounds PRIVATE trundle_reference trundle::trundle)
