# The option is declared later, by platform/display, and is on by default.
if(DEFINED TRUNDLE_KMS AND NOT TRUNDLE_KMS)
  return()
endif()

pkg_check_modules(DRM REQUIRED IMPORTED_TARGET libdrm)
trundle_unit_test(pi_choice SOURCES test_choice.c LIBRARIES trundle_display PkgConfig::DRM)
trundle_script_test(pi_no_screen test_no_screen.py)
pkg_check_modules(EVDEV REQUIRED IMPORTED_TARGET libevdev)
add_executable(virtual-pad pad.c)
target_link_libraries(virtual-pad PRIVATE PkgConfig::EVDEV)
trundle_script_test(pi_console test_console.py LABELS full rig TIMEOUT 3600)
foreach(processor arm64 armv6)
  trundle_script_test(pi_${processor} test_cross.py ARGUMENTS ${processor} LABELS full rig
    TIMEOUT 1800)
endforeach()

# On request, since it needs another Debian release.
add_custom_target(pi-shaders USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tests
    ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_shaders.py --verbose)
