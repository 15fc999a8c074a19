add_subdirectory(line)
add_subdirectory(surface)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/result\\.c$") # the sweep needs it, and holds it
add_library(trundle_check STATIC ${sources})
target_link_libraries(trundle_check PUBLIC trundle_scene trundle_sweep trundle_passage)
