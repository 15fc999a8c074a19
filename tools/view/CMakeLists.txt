find_package(Threads REQUIRED)
pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET libpng cgif)

# The tests link the same objects again, to watch what they call.
add_library(trundle_viewer OBJECT camera.c construction.c controls.c drive.c ghost.c gif.c
  interrupt.c live.c main.c palette.c panel.c pen.c record.c scrapes.c settings.c stats.c tune.c
  viewer.c)
target_link_libraries(trundle_viewer PUBLIC trundle_options trundle_sweep trundle_textbook
  trundle_render trundle_display PkgConfig::PICTURES Threads::Threads)

add_executable(trundle-view)
target_link_libraries(trundle-view PRIVATE trundle_viewer)
install(TARGETS trundle-view RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT viewer)
