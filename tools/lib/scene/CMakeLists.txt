add_library(trundle_scene STATIC
  angles.c
  describe.c
  job.c
  job_design.c
  job_ground.c
  job_positions.c
  rig.c
  scenes.c
)
target_link_libraries(trundle_scene PUBLIC trundle_formats)
