file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(trundle_place STATIC ${sources})
target_link_libraries(trundle_place PUBLIC trundle_check)
