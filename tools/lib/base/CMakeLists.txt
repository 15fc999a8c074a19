find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)

add_library(trundle_base STATIC
  array.c decimal.c diagnostics.c json.c parallel.c quantity.c text.c units.c)
target_include_directories(trundle_base PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_base
  PUBLIC trundle::trundle PkgConfig::JANSSON m PRIVATE PkgConfig::ICU Threads::Threads)
