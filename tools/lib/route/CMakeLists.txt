add_library(trundle_route STATIC course.c)
target_link_libraries(trundle_route PUBLIC trundle_base)
