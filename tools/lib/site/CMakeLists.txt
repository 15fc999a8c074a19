file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(trundle_scene STATIC ${sources})
target_link_libraries(trundle_scene PUBLIC trundle_formats)
