pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

add_library(trundle_plot STATIC axis.c figure.c marks.c panel.c text.c)
target_include_directories(trundle_plot PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_plot PRIVATE PkgConfig::CAIRO m)
