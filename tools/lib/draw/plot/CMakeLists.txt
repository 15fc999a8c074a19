pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)

add_library(trundle_plot STATIC axis.c figure.c marks.c panel.c text.c)
target_include_directories(trundle_plot PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_plot PUBLIC trundle_base PRIVATE PkgConfig::PANGOCAIRO m)
