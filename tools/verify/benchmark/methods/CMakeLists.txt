# A project of its own, which tools/bench builds for each target: a program for each table of methods.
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

add_library(bench STATIC ../trial.c ../scenes.c ../terrain.c)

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

# add_program(NAME SOURCE... [USES LIBRARY]). NAME.flash links the same with no start-up code, for
# tools/bench to name the symbols and weigh what stays.
function(add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" USES "")
  add_library(${name}-methods STATIC ${_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}-methods PUBLIC ${_USES})
  add_executable(${name} $<TARGET_OBJECTS:${name}-methods>)
  target_link_libraries(${name} ${board} bench ${name}-methods)
  set(libraries "")
  foreach(library ${name}-methods ${_USES} trundle_core)
    string(APPEND libraries " \"$<TARGET_FILE:${library}>\"")
  endforeach()
  file(GENERATE OUTPUT ${name}.flash CONTENT "${CMAKE_C_FLAGS} -nostdlib -Wl,--gc-sections
    -Wl,--defsym=ram_size=4M
    \"-L${root}/platform/mcu/linker\" -T${TRUNDLE_BOARD}.ld ${libraries} -lm -lc -lgcc\n")
endfunction()

file(GLOB newton ${root}/tools/verify/newton/*.c)
add_program(ours ours.c)
add_program(float float.c ${newton} ${root}/tools/verify/textbook/float.c)
add_program(port-16 port.c)
add_program(port-32 port.c)
target_compile_definitions(port-16-methods PRIVATE PORT_WHOLE=6 PORT_FRACTION=10)
target_compile_definitions(port-32-methods PRIVATE PORT_WHOLE=16 PORT_FRACTION=16)

if(FIXMATH)
  include(fixmath.cmake)
  add_program(libfixmath fixmath.c USES fix16)
  add_program(libfixmath-table fixmath.c USES fix16-table)
endif()

if(WITH_BULLET)
  enable_language(CXX)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet)
  add_executable(bullet bullet.cpp)
  target_compile_features(bullet PRIVATE cxx_std_17)
  target_link_libraries(bullet bench PkgConfig::Bullet)
endif()
