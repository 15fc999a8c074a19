# A project of its own, which tools/bench builds for each target: a program for each method.
cmake_minimum_required(VERSION 3.16)
project(trundle_bench LANGUAGES C)

set(FIXMATH "" CACHE PATH "The unpacked source of libfixmath")
option(WITH_BULLET "Build the methods that need Bullet, for the host" OFF)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../../.. ABSOLUTE)

set(CMAKE_C_STANDARD 11)
add_compile_options(-O2 -g -Wall -Wextra)
add_subdirectory(${root}/core core EXCLUDE_FROM_ALL)
if(TRUNDLE_BOARD)
  add_subdirectory(${root}/platform/mcu mcu)
endif()

# The peers may use libm, and the compiler may do its best with their calls to it.
add_compile_options(-fhosted -fno-math-errno -ffp-contract=off)
include_directories(${root}/tools)
link_libraries(trundle::trundle)
string(PREPEND CMAKE_C_STANDARD_LIBRARIES "-lm -lc ")

add_library(bench STATIC ../run.c ../scenes.c ../operands.c)
add_library(scene_trial OBJECT ../scene_trial.c)
add_library(routine_trial OBJECT ../routine_trial.c)

if(TRUNDLE_BOARD)
  target_sources(bench PRIVATE ../chip_meter.c)
  target_link_libraries(bench PUBLIC trundle::board)
  set(board trundle::board)
  if(TRUNDLE_BOARD STREQUAL rv32)
    string(APPEND CMAKE_C_FLAGS " --specs=picolibc.specs")
  endif()
  # Room for the long roads and libfixmath's table. tools/bench gives QEMU's micro:bit as much.
  add_link_options(-Wl,--defsym=flash_size=4M,--defsym=ram_size=4M)
else()
  target_sources(bench PRIVATE ../host_meter.c)
endif()

# Links a method with no start-up code, for tools/bench to name the symbols and weigh what stays.
function(write_flash_options name)
  set(libraries "")
  foreach(library ${ARGN} trundle_core)
    string(APPEND libraries " \"$<TARGET_FILE:${library}>\"")
  endforeach()
  set(scripts ${root}/platform/mcu/linker)
  file(GENERATE OUTPUT ${name}.flash CONTENT "${CMAKE_C_FLAGS} -nostdlib -Wl,--gc-sections
    -Wl,--defsym=ram_size=4M
    \"-L${scripts}\" -T${TRUNDLE_BOARD}.ld ${libraries} -lm -lc -lgcc\n")
endfunction()

function(add_method name trial source)
  add_library(${name}.method STATIC ${source})
  target_link_libraries(${name}.method PUBLIC ${ARGN} trundle::trundle)
  add_executable(${name})
  target_link_libraries(${name} ${trial} ${board} bench ${name}.method)
  write_flash_options(${name} ${name}.method ${ARGN})
endfunction()

foreach(name fast bisect frame drive heights trailer spin clearance prepare)
  add_method(${name} scene_trial ${name}.c)
endforeach()
add_method(q16 routine_trial q16.c)
set(newton newton/newton.c newton/waves.c newton/profile.c textbook/float.c)
list(TRANSFORM newton PREPEND ${root}/tools/lib/)
add_library(newton STATIC ${newton})
add_method(newton-float scene_trial newton_float.c newton)
add_method(frame-float scene_trial frame_float.c newton)
add_method(textbook-float scene_trial "textbook_float.c;${root}/tools/verify/textbook/float.c")

include(surface.cmake)

if(FIXMATH)
  include(fixmath.cmake)
  foreach(table "" -table)
    add_method(textbook-libfixmath${table} scene_trial textbook_fixmath.c fix16${table})
    add_method(libfixmath${table} routine_trial fixmath.c fix16${table})
  endforeach()
endif()
