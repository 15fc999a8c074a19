add_library(core_test_support STATIC support.c brute_force.c)
target_link_libraries(core_test_support PUBLIC trundle::trundle PkgConfig::CMOCKA m)

foreach(subject poses properties roll clearance function ranges span path train drive strip bake)
  trundle_unit_test(core_${subject} SOURCES test_${subject}.c LIBRARIES core_test_support)
endforeach()

add_subdirectory(surface)
