find_package(Threads REQUIRED)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)

add_library(trundle_primitives STATIC
  arithmetic.c inputs.c measure.c peer.c primitives.c report.c slopes.c)
target_include_directories(trundle_primitives PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_primitives
  PUBLIC trundle::trundle
  PRIVATE trundle_options PkgConfig::MPFR Threads::Threads m)

# Debian names it liblibfixmath.a.
find_library(FIXMATH_LIBRARY NAMES libfixmath fixmath)
find_path(FIXMATH_INCLUDE_DIR libfixmath/fix16.h)
if(FIXMATH_LIBRARY AND FIXMATH_INCLUDE_DIR)
  target_compile_definitions(trundle_primitives PRIVATE HAVE_LIBFIXMATH)
  target_include_directories(trundle_primitives SYSTEM PRIVATE ${FIXMATH_INCLUDE_DIR})
  target_link_libraries(trundle_primitives PRIVATE ${FIXMATH_LIBRARY})
endif()
