file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(trundle_sheet STATIC ${sources})
target_link_libraries(trundle_sheet PUBLIC trundle_check trundle_map_legend trundle_plot)
