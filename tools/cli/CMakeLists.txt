file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(trundle ${sources}
  check/command.c check/json.c check/quantity.c check/result.c check/text.c check/words.c)
target_link_libraries(trundle PRIVATE trundle_options trundle_plot trundle_sweep)
install(TARGETS trundle RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT tools)
