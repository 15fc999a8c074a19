# A library, so that a test can link the same program to a damaged core.
add_library(trundle_comparator STATIC logbook.c results.c study.c summary.c
  line/charts.c line/judge.c line/linkage.c line/marks.c line/methods.c surface/judge.c surface/marks.c
  lab/charts.c lab/lab.c lab/runs.c lab/simulation.c primitives/primitives.c primitives/routines.c)
target_link_libraries(trundle_comparator PUBLIC
  trundle_options trundle_place trundle_plot trundle_reference trundle_newton trundle_textbook PkgConfig::REFERENCE)
# Fused multiply-adds would make the simulated arithmetic depend on the processor.
target_compile_options(trundle_comparator PRIVATE -ffp-contract=off)

# Debian names it liblibfixmath.a.
find_library(FIXMATH_LIBRARY NAMES libfixmath fixmath)
find_path(FIXMATH_INCLUDE_DIR libfixmath/fix16.h)
if(FIXMATH_LIBRARY AND FIXMATH_INCLUDE_DIR)
  target_compile_definitions(trundle_comparator PRIVATE HAVE_LIBFIXMATH)
  target_include_directories(trundle_comparator SYSTEM PRIVATE ${FIXMATH_INCLUDE_DIR})
  target_link_libraries(trundle_comparator PRIVATE ${FIXMATH_LIBRARY})
endif()

add_executable(trundle-compare main.c)
target_link_libraries(trundle-compare PRIVATE trundle_comparator)
install(TARGETS trundle-compare RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT tools)
