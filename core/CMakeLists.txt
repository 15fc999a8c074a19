cmake_minimum_required(VERSION 3.16)
include(cmake/version.cmake)
project(trundle_core VERSION ${trundle_version} LANGUAGES C)

add_library(trundle_core STATIC src/status.c src/version.c)
function(add_layer folder)
  list(TRANSFORM ARGN PREPEND src/${folder}/)
  target_sources(trundle_core PRIVATE ${ARGN})
endfunction()
add_layer(fixed angle.c arctangent_table.c copy.c divide.c local.c multiply.c q16_angle.c
  q16_basic.c q16_divide.c q16_root.c q16_text.c root.c root_table.c rough.c sine_table.c)
add_layer(ground function.c ground.c height_map.c heights.c mesh.c mesh_index.c mesh_patch.c
  patch.c peak.c profile.c strip.c triangle.c waves.c)
add_layer(path bracket.c envelope.c function.c gentle.c length.c march.c odometer.c path.c piece.c
  piece_length.c profile.c profile_reach.c rolling.c search.c segment.c smooth.c strip.c waves.c)
add_layer(vehicle bake.c bisect.c body.c car.c clearance.c drive.c ranges.c scene.c train.c
  train_drive.c)
# The pose, and then what is built on it.
add_layer(surface balance.c chassis.c linkage.c mesh_tyre.c mirror.c place.c scene.c section.c
  settle.c shadow.c simplex.c suspension.c train.c tyre.c vector.c verge.c wide_tyre.c)
add_layer(surface arc.c clearance.c drive.c ground.c limits.c mesh_scene.c panel.c panel_nodes.c
  panel_triangles.c step.c survey.c track.c train_drive.c transform.c trip.c)

add_library(trundle::trundle ALIAS trundle_core)
set_target_properties(trundle_core PROPERTIES OUTPUT_NAME trundle EXPORT_NAME trundle)
target_compile_features(trundle_core PRIVATE c_std_99)
target_include_directories(trundle_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # A section for each function lets the linker drop what a program does not call.
  target_compile_options(trundle_core PRIVATE -ffunction-sections -fdata-sections)
endif()

add_subdirectory(selftest)

# A project that embeds the core does not install it too, unless it sets TRUNDLE_INSTALL.
if(TRUNDLE_INSTALL OR CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(cmake/install.cmake)
endif()
