# What test_firmware.py runs and weighs. firmware.py gives the toolchain file and the variables.
cmake_minimum_required(VERSION 3.16)
project(trundle_test_firmware LANGUAGES C)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(${LEVEL} -g -Wall -Wextra -Wconversion -Werror)
add_subdirectory(${root}/platform/mcu/example example)

add_executable(paint.elf paint.c ${root}/core/selftest/scenes.c)
target_include_directories(paint.elf PRIVATE ${root}/core)
target_link_libraries(paint.elf trundle::trundle trundle::board)

# No start-up code, so that they hold only what the named symbols need.
function(add_alone name)
  list(TRANSFORM ARGN PREPEND -Wl,--require-defined= OUTPUT_VARIABLE roots)
  file(TOUCH ${PROJECT_BINARY_DIR}/empty.c)
  add_executable(${name}.elf ${PROJECT_BINARY_DIR}/empty.c)
  target_link_libraries(${name}.elf trundle::trundle)
  target_link_options(${name}.elf PRIVATE
    $<TARGET_PROPERTY:trundle::board,INTERFACE_LINK_OPTIONS> ${roots})
endfunction()

add_alone(multiply q16_mul)
add_alone(one_wave trundle_prepare trundle_waves_kind trundle_place)
add_alone(one_profile trundle_profile_kind trundle_place)
add_alone(whole_core ${PUBLIC_SYMBOLS})
