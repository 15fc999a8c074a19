file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(trundle ${sources}
  check/batch.c check/causes.c check/ceiling.c check/command.c check/json.c check/options.c
  check/quantity.c check/range.c check/run.c check/text.c check/words.c)
target_link_libraries(trundle PRIVATE trundle_map trundle_options trundle_plot trundle_design trundle_sweep)
install(TARGETS trundle RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT tools)
