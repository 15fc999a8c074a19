add_library(trundle_scene STATIC
  angles.c
  describe.c
  job.c
  job_design.c
  job_ground.c
  job_positions.c
  loaded_surface.c
  made_surfaces.c
  rig.c
  route_job.c
  sampling.c
  scenes.c
  standing.c
  surface_coordinates.c
  surface_job.c
)
target_link_libraries(trundle_scene PUBLIC trundle_formats trundle_route)
