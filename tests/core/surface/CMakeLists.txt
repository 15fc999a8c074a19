add_library(core_test_terrain STATIC section.c terrain.c)
target_link_libraries(core_test_terrain PUBLIC trundle::trundle PkgConfig::CMOCKA m)

foreach(subject cases drive limits linkages mesh random rovers stops)
  trundle_unit_test(core_surface_${subject} SOURCES test_${subject}.c LIBRARIES core_test_terrain)
endforeach()

trundle_unit_test(core_surface_kerbs SOURCES test_kerbs.c
  LIBRARIES core_test_terrain trundle_reference)
add_test(NAME core_surface_kerbs_long COMMAND test_core_surface_kerbs 2000 1000)
set_tests_properties(core_surface_kerbs_long PROPERTIES LABELS "full;rig")

trundle_unit_test(core_surface_undersides SOURCES test_undersides.c
  LIBRARIES core_test_terrain trundle_reference)
add_test(NAME core_surface_stops_long COMMAND test_core_surface_stops 60)
set_tests_properties(core_surface_stops_long PROPERTIES LABELS "full;rig")
