add_library(trundle_passage STATIC
  check.c climbs.c course.c gaps.c kinematics.c manoeuvre.c panel.c pose.c shortlist.c levers.c span.c verge.c wheels.c
  trace.c tyre.c walk.c walls.c)
target_link_libraries(trundle_passage PUBLIC trundle_base)
