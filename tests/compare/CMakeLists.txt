trundle_unit_test(reference SOURCES test_reference.c random_scene.c LIBRARIES trundle_reference)
