pkg_check_modules(REFERENCE REQUIRED IMPORTED_TARGET GLOBAL glib-2.0 mpfr)

add_library(trundle_reference STATIC reference.c judge.c confirm.c train.c
  waves.c profile.c triangles.c stance.c stance_solve.c stance_judge.c)
# The core's headers for their types, and none of its code.
target_include_directories(trundle_reference PUBLIC
  ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/core/include)
target_link_libraries(trundle_reference PUBLIC m PRIVATE PkgConfig::REFERENCE)
