pkg_check_modules(RENDER REQUIRED IMPORTED_TARGET glesv2 stb)
pkg_check_modules(CGLM REQUIRED cglm)

# Each shader becomes a C string named after its file: car.vert is car_vert.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(strings "")
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND strings "static const char ${name}[] = {${bytes}0};\n")
endforeach()
file(GENERATE OUTPUT shaders.inc CONTENT "${strings}")

add_library(trundle_render STATIC body.c car.c font.c gpu.c ground.c land.c lens.c meadow.c mesh.c
  outline.c overlay.c render.c shadow.c shape.c sky.c wheel.c)
target_include_directories(trundle_render PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Only cglm's inline half is used, and its matrices live in memory from calloc.
target_include_directories(trundle_render SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_compile_definitions(trundle_render PUBLIC CGLM_ALL_UNALIGNED)
target_link_libraries(trundle_render PUBLIC trundle::trundle m PRIVATE PkgConfig::RENDER)
