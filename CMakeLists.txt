cmake_minimum_required(VERSION 3.16)
include(core/cmake/version.cmake)
project(trundle VERSION ${trundle_version} LANGUAGES C)

# As part of another project, trundle is the core and nothing else.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  add_subdirectory(core)
  return()
endif()

option(TRUNDLE_VIEWER "Build trundle-view" ON)
option(TRUNDLE_TESTS "Build the tests" OFF)
option(TRUNDLE_STRICT "Make strict warnings errors, in everything but the tests" OFF)
option(TRUNDLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TRUNDLE_COVERAGE "Count the branches that the core takes, for gcov" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

# Headers that the build writes hang on this target, so that the lint can have them made.
add_custom_target(generated)

add_compile_options(-Wall -Wextra)
if(TRUNDLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# Before the strict warnings, which are for the source alone.
if(TRUNDLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(TRUNDLE_STRICT)
  add_compile_options(-Werror -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wundef -Wvla
    -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wformat=2)
endif()

set(TRUNDLE_INSTALL ON)
add_subdirectory(core)
if(TRUNDLE_COVERAGE)
  target_compile_options(trundle_core PRIVATE --coverage -O0 -fprofile-update=atomic)
  target_link_options(trundle_core INTERFACE --coverage)
elseif(TRUNDLE_TESTS)
  target_compile_options(trundle_core PRIVATE
    "-DTRUNDLE_ASSERT(condition)=((condition) ? (void)0 : __builtin_trap())")
endif()

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_subdirectory(tools/generate)
add_subdirectory(tools/lib/base)
add_subdirectory(tools/common)
add_subdirectory(tools/lib/plot)
add_subdirectory(tools/lib/map)
add_subdirectory(tools/lib/sweep)
add_subdirectory(tools/lib/route)
add_subdirectory(tools/lib/reference)
add_subdirectory(tools/lib/textbook)
add_subdirectory(tools/cli)
add_subdirectory(tools/compare)
add_subdirectory(tools/benchmark)
if(TRUNDLE_VIEWER)
  add_subdirectory(platform/render)
  add_subdirectory(platform/display)
  add_subdirectory(tools/view)
endif()
add_subdirectory(tools/package)
