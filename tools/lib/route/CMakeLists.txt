add_library(trundle_planner STATIC guide.c link.c route.c search.c trial.c)
target_link_libraries(trundle_planner PUBLIC trundle_check trundle_rating PRIVATE PkgConfig::GLIB)
