pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)

trundle_unit_test(q16_cases SOURCES test_cases.c)
trundle_unit_test(q16_text SOURCES test_text.c)
trundle_unit_test(q16_properties SOURCES test_properties.c
  LIBRARIES trundle_comparator PkgConfig::REFERENCE)

# The arithmetic as Cortex-M0 gets it, under other names, so that both can be in one program.
file(GLOB fixed_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/src/fixed/*.c)
list(FILTER fixed_sources EXCLUDE REGEX "(_table|copy|local)\\.c$")
add_library(q16_narrow OBJECT ${fixed_sources})
target_compile_definitions(q16_narrow PUBLIC TRUNDLE_NARROW_MULTIPLY)
foreach(routine mul_q30 dot_q30 mul_wide_q30 scaled_quotient divide_wide muldiv muldiv_unsigned root
    hypotenuse other_leg normalise direction_of phase_of angle_of)
  target_compile_definitions(q16_narrow PUBLIC trundle_${routine}=narrow_fixed_${routine})
endforeach()
foreach(routine add sub mul div sqrt hypot sin cos atan2 parse print)
  target_compile_definitions(q16_narrow PRIVATE q16_${routine}=narrow_${routine})
endforeach()
trundle_unit_test(q16_narrow SOURCES test_narrow.c LIBRARIES q16_narrow trundle_comparator)
trundle_unit_test(fixed SOURCES test_fixed.c)
trundle_unit_test(fixed_narrow SOURCES test_fixed.c LIBRARIES q16_narrow)

trundle_unit_test(primitives_can_fail SOURCES test_primitives.c LIBRARIES trundle_comparator)
trundle_script_test(q16_tables test_tables.py)
trundle_script_test(primitives_command test_command.py)
