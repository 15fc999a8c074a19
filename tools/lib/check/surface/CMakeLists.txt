add_library(trundle_passage STATIC
  check.c climbs.c course.c gaps.c kinematics.c manoeuvre.c panel.c pose.c shortlist.c span.c
  trace.c tyre.c walk.c walls.c)
target_link_libraries(trundle_passage PUBLIC trundle_base)

add_library(trundle_route STATIC
  old_course.c old_gaps.c gradients.c outline.c route.c route_check.c route_job.c scrapes.c
  old_span.c swath.c old_walls.c wheels.c)
target_link_libraries(trundle_route PUBLIC trundle_scene trundle_passage)
