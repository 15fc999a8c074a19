add_library(trundle_route STATIC
  course.c gaps.c gradients.c outline.c route.c route_check.c route_job.c scrapes.c span.c
  swath.c walls.c wheels.c)
target_link_libraries(trundle_route PUBLIC trundle_scene)
