# Four programs for a board. Configure with a file from ../toolchain; docs/porting.md shows how.
cmake_minimum_required(VERSION 3.16)
project(trundle_example LANGUAGES C)

add_subdirectory(../../../core core)
add_subdirectory(.. mcu)

# The host's trundle prepares the scene, so that the chip needs neither the RAM nor the time.
find_program(TRUNDLE trundle HINTS ${PROJECT_SOURCE_DIR}/../../../build/bin)
if(NOT TRUNDLE)
  message(FATAL_ERROR "Build trundle for this machine first, or name it with -DTRUNDLE=PATH")
endif()
add_custom_command(OUTPUT hump.c DEPENDS ${TRUNDLE}
  COMMAND ${TRUNDLE} bake --profile hump --radius 0.3 --wheelbase 2.8 --clearance 0.14
    --name hump --out hump.c)

add_executable(drive.elf drive.c hump.c)
target_link_libraries(drive.elf trundle::trundle trundle::board)

add_executable(game.elf game.c)
target_link_libraries(game.elf trundle::trundle trundle::board)

add_executable(rover.elf rover.c)
target_link_libraries(rover.elf trundle::trundle trundle::board)

add_executable(selftest.elf selftest.c)
target_link_libraries(selftest.elf trundle::selftest trundle::board)
