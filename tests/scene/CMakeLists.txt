trundle_unit_test(scene_rigs SOURCES test_rigs.c LIBRARIES trundle_scene)
