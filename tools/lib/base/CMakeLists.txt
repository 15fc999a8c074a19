find_package(Threads REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.68)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(trundle_base STATIC ${sources})
target_include_directories(trundle_base PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_base
  PUBLIC trundle::trundle PkgConfig::GLIB PkgConfig::JANSSON m PRIVATE Threads::Threads)
