add_library(trundle_render STATIC facets.c land.c lens.c outline.c parts.c render.c road.c sky.c
  terrain.c tile.c trees.c)
trundle_embed_shaders(trundle_render blur.frag copy.frag ghost.frag grain.frag no_grain.frag
  parts.frag parts.vert plain.frag plain.vert road.frag road.vert shade.frag shade.vert
  silhouette.frag square.vert terrain.frag terrain.vert)
target_link_libraries(trundle_render PUBLIC trundle_gfx trundle::trundle)
