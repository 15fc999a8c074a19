# A method works on terrains through a second program, whose name ends in -surface.
add_library(surface_trial OBJECT ../surface/trial.c ../surface/terrain.c)
add_method(fast-surface surface_trial surface_fast.c)
add_method(clearance-surface surface_trial surface_clearance.c)
add_dependencies(fast fast-surface)
add_dependencies(clearance clearance-surface)

add_library(newton_surface STATIC ${root}/tools/verify/newton/surface.c ${root}/tools/verify/newton/disc.c)
add_method(newton-float-surface surface_trial surface_float.c newton_surface)
add_dependencies(newton-float newton-float-surface)

if(WITH_BULLET)
  enable_language(CXX)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_subdirectory(bullet)
endif()
