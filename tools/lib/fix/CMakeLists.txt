find_library(LPSOLVE NAMES lpsolve55_pic lpsolve55)
find_library(COLAMD colamd)
if(NOT LPSOLVE OR NOT COLAMD)
  message(FATAL_ERROR "lp_solve 5.5 was not found: install liblpsolve55-dev")
endif()

add_library(trundle_fix STATIC
  changes.c conditions.c draft.c fix.c freedom.c levers.c optimise.c roughness.c
  shorten.c step.c trial.c)
target_link_libraries(trundle_fix
  PUBLIC trundle_formats trundle_sweep PRIVATE ${LPSOLVE} ${COLAMD} ${CMAKE_DL_LIBS})
