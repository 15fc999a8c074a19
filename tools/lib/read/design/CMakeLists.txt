pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)

add_library(trundle_design STATIC alignment.c formula.c grade.c)
target_link_libraries(trundle_design PUBLIC trundle_base PRIVATE PkgConfig::MUPARSER)
