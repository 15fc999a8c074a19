trundle_unit_test(stance SOURCES test_stance.c LIBRARIES seeded_surface trundle_reference)
trundle_unit_test(surface_bounds SOURCES test_surface_bounds.c
  LIBRARIES seeded_surface trundle_reference)

add_test(NAME surface_bounds_long COMMAND test_surface_bounds 2000)
set_tests_properties(surface_bounds_long PROPERTIES LABELS "full;rig" TIMEOUT 1800)
