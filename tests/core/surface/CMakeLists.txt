add_library(core_test_terrain STATIC terrain.c)
target_link_libraries(core_test_terrain PUBLIC trundle::trundle PkgConfig::CMOCKA m)

foreach(subject cases drive limits mesh random)
  trundle_unit_test(core_surface_${subject} SOURCES test_${subject}.c LIBRARIES core_test_terrain)
endforeach()
