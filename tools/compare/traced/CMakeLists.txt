# The core built a second time, under other names and with its hook filled in, so that the report
# can follow the fast solver's rounds. Errors and times are measured on the real core alone.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${core}/src/*.c)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${core}/src/*.h ${core}/include/trundle/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

set(names trundle_waves_kind trundle_profile_kind trundle_function_kind)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REPLACE "[" "(" text "${text}")
  string(REGEX MATCHALL "(trundle|q16)_[a-z0-9_]+\\(" found "${text}")
  list(APPEND names ${found})
endforeach()
list(TRANSFORM names REPLACE "([a-z0-9_]+)\\(?" "#pragma redefine_extname \\1 traced_\\1\n")
list(REMOVE_DUPLICATES names)
string(CONCAT prelude ${names} "#include \"compare/traced/traced.h\"\n"
  "#define TRUNDLE_TRACE traced_try\n")
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/prelude.h CONTENT "${prelude}")

add_library(trundle_traced STATIC traced.c ${sources})
target_include_directories(trundle_traced PUBLIC ${PROJECT_SOURCE_DIR}/tools ${core}/include)
# The list holds static functions too, which the pragma passes over with a warning.
target_compile_options(trundle_traced PRIVATE
  -Wno-pragmas -include ${CMAKE_CURRENT_BINARY_DIR}/prelude.h)
