file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(trundle_sweep STATIC ${sources} ../result.c)
target_link_libraries(trundle_sweep PUBLIC trundle_base trundle_passage)
target_compile_options(trundle_sweep PRIVATE -fno-math-errno $<$<NOT:$<CONFIG:Debug>>:-O3>)
