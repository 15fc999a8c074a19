add_library(trundle_render STATIC land.c lens.c meadow.c outline.c parts.c render.c road.c shadow.c
  sky.c terrain.c tile.c)
trundle_embed_shaders(trundle_render blur.frag blur.vert ghost.frag parts.frag parts.vert plain.frag
  plain.vert road.frag road.vert silhouette.frag terrain.frag terrain.vert)
target_link_libraries(trundle_render PUBLIC trundle_gfx trundle::trundle)
