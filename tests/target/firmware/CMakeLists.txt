# What the tests run and weigh on a board. firmware.py gives the toolchain file and the variables.
cmake_minimum_required(VERSION 3.16)
set(CMAKE_C_COMPILER_LAUNCHER "") # a compiler cache would not bring back the dumps
project(trundle_test_firmware LANGUAGES C)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(${FLAGS} -g -Wall -Wextra -Werror)
if(NOT TRUNDLE_BOARD STREQUAL avr) # whose GCC 5 takes every narrow sum for a conversion
  add_compile_options(-Wconversion)
endif()
add_subdirectory(${root}/platform/mcu/example example)
target_compile_options(trundle_core PRIVATE -fdump-tree-optimized) # for stack.py
target_link_options(game.elf BEFORE PRIVATE -Wl,--defsym=ram_size=4K,--emit-relocs)
if(FLAGS MATCHES "protector|instrument")
  target_sources(trundle_board PRIVATE hooks.c)
endif()

foreach(name one_pose paint)
  add_executable(${name}.elf ${name}.c)
  target_link_libraries(${name}.elf trundle::trundle trundle::board)
endforeach()
