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

add_library(bench STATIC ../run.c ../scenes.c ../terrain.c)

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
  # As on a board, a program drops the other methods that share its files.
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(-Wl,--gc-sections)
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

# add_method(NAME line|surface|routine LIBRARY...) measures the struct NAME_method, which the first
# library holds. tools/bench counts a NAME that ends in -surface as part of the method without that.
function(add_method name kind)
  string(REGEX REPLACE "-table$" "" symbol ${name})
  string(REPLACE - _ symbol ${symbol}_method)
  add_executable(${name} ${kind}_trial.c)
  target_compile_definitions(${name} PRIVATE METHOD=${symbol})
  target_link_libraries(${name} ${board} bench ${ARGN})
  write_flash_options(${name} ${ARGN})
  if(name MATCHES "(.*)-surface$")
    if(NOT TARGET ${CMAKE_MATCH_1})
      add_custom_target(${CMAKE_MATCH_1})
    endif()
    add_dependencies(${CMAKE_MATCH_1} ${name})
  endif()
endfunction()

add_library(ours STATIC line.c surface.c q16.c)
add_method(q16 routine ours)
foreach(name fast bisect frame drive heights trailer spin clearance prepare)
  add_method(${name} line ours)
endforeach()
foreach(name fast clearance frame arc)
  add_method(${name}-surface surface ours)
endforeach()

file(GLOB newton ${root}/tools/verify/newton/*.c)
add_library(in_float STATIC float.c ${newton} ${root}/tools/verify/textbook/float.c)
foreach(name newton-float textbook-float frame-float)
  add_method(${name} line in_float)
endforeach()
add_method(newton-float-surface surface in_float)

foreach(format "16;6;10" "32;16;16")
  list(POP_FRONT format bits whole fraction)
  add_library(plain${bits} STATIC port.c)
  target_compile_definitions(plain${bits} PRIVATE
    METHOD=port_${bits}_method PORT_WHOLE=${whole} PORT_FRACTION=${fraction})
  add_method(port-${bits} line plain${bits})
endforeach()

if(FIXMATH)
  include(fixmath.cmake)
  foreach(table "" -table)
    add_library(on_fix16${table} STATIC fixmath.c)
    target_link_libraries(on_fix16${table} PUBLIC fix16${table})
    add_method(textbook-libfixmath${table} line on_fix16${table} fix16${table})
    add_method(libfixmath${table} routine on_fix16${table} fix16${table})
  endforeach()
endif()

if(WITH_BULLET)
  enable_language(CXX)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet)
  add_library(on_bullet STATIC bullet.cpp)
  target_compile_features(on_bullet PRIVATE cxx_std_17)
  target_link_libraries(on_bullet PRIVATE PkgConfig::Bullet)
  add_method(bullet-ray surface on_bullet)
  add_method(bullet-sweep surface on_bullet)
endif()
