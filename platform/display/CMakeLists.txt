option(TRUNDLE_GLFW "Give trundle-view a desktop window" ON)
option(TRUNDLE_KMS "Give trundle-view the Linux console" ON)

pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl glesv2)
add_library(trundle_display STATIC display.c egl.c headless.c)
target_include_directories(trundle_display PUBLIC ..)
target_compile_definitions(trundle_display PRIVATE EGL_NO_X11)
target_link_libraries(trundle_display PRIVATE PkgConfig::EGL)

if(TRUNDLE_GLFW)
  pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3)
  target_sources(trundle_display PRIVATE glfw.c)
  target_compile_definitions(trundle_display PRIVATE TRUNDLE_GLFW)
  target_link_libraries(trundle_display PRIVATE PkgConfig::GLFW)
endif()

if(TRUNDLE_KMS)
  pkg_check_modules(KMS REQUIRED IMPORTED_TARGET libdrm>=2.4.114 gbm libevdev)
  target_sources(trundle_display PRIVATE kms/choice.c kms/device.c kms/input.c kms/keeper.c
    kms/keys.c kms/kms.c kms/node.c kms/output.c kms/scanout.c kms/terminal.c)
  target_compile_definitions(trundle_display PRIVATE TRUNDLE_KMS)
  target_link_libraries(trundle_display PRIVATE PkgConfig::KMS m)
endif()

if(TRUNDLE_SANITIZE)
  target_sources(trundle_display INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/keep_drivers.c)
endif()
