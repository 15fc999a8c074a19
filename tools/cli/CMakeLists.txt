file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(trundle ${sources})
target_link_libraries(trundle PRIVATE
  trundle_fix trundle_map trundle_options trundle_place trundle_planner trundle_sheet)
install(TARGETS trundle RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT tools)
