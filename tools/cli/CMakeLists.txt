file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(trundle ${sources}
  check/batch.c check/causes.c check/ceiling.c check/command.c check/json.c check/options.c
  check/quantity.c check/range.c check/run.c check/text.c check/words.c)
target_sources(trundle PRIVATE
  drawing/band.c drawing/bodies.c drawing/cad.c drawing/captions.c drawing/draw.c drawing/easel.c
  drawing/envelope.c drawing/gaps.c drawing/long_section.c drawing/notes.c drawing/pose.c
  drawing/section.c drawing/settings.c drawing/sheet.c drawing/spread.c drawing/subject.c
  fix/command.c fix/fleet.c fix/options.c fix/report.c)
target_sources(trundle PRIVATE
  route/json.c route/plan.c route/run.c route/sections.c route/sheet.c route/swept.c route/text.c
  route/trace.c route/words.c)
target_link_libraries(trundle PRIVATE
  trundle_fix trundle_map trundle_options trundle_plot trundle_design trundle_sweep)
install(TARGETS trundle RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT tools)
