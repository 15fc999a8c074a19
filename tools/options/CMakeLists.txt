add_library(trundle_options STATIC message.c options.c output.c)
target_link_libraries(trundle_options PUBLIC trundle_scene)
