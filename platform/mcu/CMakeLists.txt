# Configure with one of the files in toolchain/. A program that links trundle::board is firmware.
cmake_minimum_required(VERSION 3.16)
project(trundle_mcu LANGUAGES C ASM)

if(NOT TRUNDLE_BOARD)
  message(FATAL_ERROR "Set CMAKE_TOOLCHAIN_FILE to a file in ${PROJECT_SOURCE_DIR}/toolchain")
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL avr)
  add_library(trundle_board OBJECT avr/board.c)
else()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL riscv32)
    set(processor rv32.S)
  else()
    set(processor cortex_m.S)
  endif()
  add_library(trundle_board OBJECT start.c semihosting.c ${processor})
  target_link_options(trundle_board INTERFACE
    -nostdlib -L${PROJECT_SOURCE_DIR}/linker -T${PROJECT_SOURCE_DIR}/linker/${TRUNDLE_BOARD}.ld)
endif()
add_library(trundle::board ALIAS trundle_board)
target_compile_features(trundle_board PUBLIC c_std_11)
target_include_directories(trundle_board PUBLIC ${PROJECT_SOURCE_DIR}/..)
