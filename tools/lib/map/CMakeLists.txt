# The colours alone, for the viewer and the drawings.
add_library(trundle_map_legend STATIC legend.c)
target_link_libraries(trundle_map_legend PUBLIC trundle_base)

add_library(trundle_rating STATIC footing.c rating.c relief.c sway.c)
target_link_libraries(trundle_rating PUBLIC trundle_passage)

if(TRUNDLE_TOOLS)
  add_library(trundle_map STATIC mapping.c picture.c)
  target_link_libraries(trundle_map PUBLIC trundle_check trundle_map_legend trundle_rating trundle_plot)
endif()
