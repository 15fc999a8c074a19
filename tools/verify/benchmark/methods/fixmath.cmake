# libfixmath at its best for each target, as fix16, and with its sine table as fix16-table.
set(source ${FIXMATH}/libfixmath)

foreach(library fix16 fix16-table)
  add_library(${library} STATIC
    ${source}/fix16.c ${source}/fix16_sqrt.c ${source}/fix16_str.c ${source}/fix16_trig.c)
  target_include_directories(${library} SYSTEM PUBLIC ${FIXMATH})
  target_compile_definitions(${library} PRIVATE FIXMATH_NO_CACHE FIXMATH_NO_CTYPE)
  target_compile_options(${library} PRIVATE -w)
endforeach()
target_compile_definitions(fix16-table PUBLIC FIXMATH_SIN_LUT)

# Cortex-M0 is quickest with the 32-bit product and the shift-and-subtract quotient. Debian's
# release offers that quotient only among its 8-bit routines, so fix16.c is compiled a second time,
# and of each copy the routines that are not wanted are renamed out of the way.
if(TRUNDLE_BOARD STREQUAL cortex-m0)
  add_library(fix16-quotient OBJECT ${source}/fix16.c)
  target_compile_definitions(fix16-quotient PRIVATE FIXMATH_OPTIMIZE_8BIT)
  foreach(routine add sub sadd ssub mul smul sdiv mod lerp8 lerp16 lerp32)
    target_compile_definitions(fix16-quotient PRIVATE fix16_${routine}=unwanted_${routine})
  endforeach()

  foreach(library fix16 fix16-table)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:fix16-quotient>)
    target_compile_definitions(${library} PRIVATE FIXMATH_NO_64BIT)
  endforeach()
  set_source_files_properties(${source}/fix16.c PROPERTIES COMPILE_DEFINITIONS
    $<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,fix16-quotient>>:fix16_div=unwanted_div>)
endif()
