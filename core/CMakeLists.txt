cmake_minimum_required(VERSION 3.16)
include(cmake/version.cmake)
project(trundle_core VERSION ${trundle_version} LANGUAGES C)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(trundle_core STATIC ${sources})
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
