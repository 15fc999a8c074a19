add_subdirectory(primitives)

# A library, so that a test can link the same program to a damaged core.
add_library(trundle_comparator STATIC methods.c score.c trailers.c study.c growth.c pose_file.c
  summary.c print.c report.c chart_ground.c chart_errors.c
  results/histogram.c results/page.c results/record.c results/series.c results/sheet.c
  surface/charts.c surface/marks.c surface/run.c surface/tables.c surface/trials.c)
target_link_libraries(trundle_comparator PUBLIC
  trundle_options trundle_plot trundle_primitives trundle_reference trundle_newton trundle_textbook)

add_executable(trundle-compare main.c)
target_link_libraries(trundle-compare PRIVATE trundle_comparator)
install(TARGETS trundle-compare RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT tools)
