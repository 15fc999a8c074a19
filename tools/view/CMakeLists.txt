pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET libpng cgif)

# The tests link the same objects again, to watch what they call.
add_library(trundle_viewer OBJECT
  camera.c controls.c gif.c main.c pace.c panel.c pen.c process.c record.c settings.c viewer.c
  line/change.c line/construction.c line/drive.c line/edit.c line/line.c line/readout.c
  line/scrapes.c surface/drape.c surface/driving.c surface/marks.c surface/readout.c surface/ride.c
  surface/surface.c surface/tour.c)
add_library(trundle_model STATIC model/bodies.c model/car.c model/gear.c model/model.c model/shape.c)
target_include_directories(trundle_model PUBLIC ..)
target_link_libraries(trundle_model PUBLIC trundle_render trundle_options)
target_link_libraries(trundle_viewer PUBLIC trundle_planner trundle_textbook trundle_map_legend
  trundle_model trundle_display PkgConfig::PICTURES)

add_executable(trundle-view)
target_link_libraries(trundle-view PRIVATE trundle_viewer)
install(TARGETS trundle-view RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT viewer)

# What tools/bench holds a frame against.
add_executable(bench-fill ../verify/benchmark/fill.c)
target_link_libraries(bench-fill PRIVATE trundle_gfx trundle_display)
