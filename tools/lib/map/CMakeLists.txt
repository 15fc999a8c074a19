# The colours alone, for the viewer.
add_library(trundle_map_legend STATIC legend.c)
target_link_libraries(trundle_map_legend PUBLIC trundle_base)

if(TRUNDLE_TOOLS)
  add_library(trundle_map STATIC picture.c rating.c)
  target_link_libraries(trundle_map PUBLIC trundle_map_legend trundle_plot trundle_scene)
endif()
