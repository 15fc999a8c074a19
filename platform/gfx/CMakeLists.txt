pkg_check_modules(GFX REQUIRED IMPORTED_TARGET glesv2 stb)
pkg_check_modules(CGLM REQUIRED cglm)

# Writes shaders.inc, where each file of shaders/ is a C string named after it: a.vert is a_vert.
function(trundle_embed_shaders target)
  set(strings "")
  foreach(shader ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
    string(MAKE_C_IDENTIFIER ${shader} name)
    file(READ shaders/${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(APPEND strings "static const char ${name}[] = {${bytes}0};\n")
  endforeach()
  file(GENERATE OUTPUT shaders.inc CONTENT "${strings}")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_library(trundle_gfx STATIC font.c gpu.c mesh.c overlay.c)
trundle_embed_shaders(trundle_gfx overlay.frag overlay.vert)
target_include_directories(trundle_gfx PUBLIC ..)
# Only cglm's inline half is used, and its matrices live in memory from calloc.
target_include_directories(trundle_gfx SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_compile_definitions(trundle_gfx PUBLIC CGLM_ALL_UNALIGNED)
target_link_libraries(trundle_gfx PUBLIC PkgConfig::GFX m)
