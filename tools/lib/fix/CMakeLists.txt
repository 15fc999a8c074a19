find_library(LPSOLVE NAMES lpsolve55_pic lpsolve55)
find_library(COLAMD colamd)
if(NOT LPSOLVE OR NOT COLAMD)
  message(FATAL_ERROR "lp_solve 5.5 was not found: install liblpsolve55-dev")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(trundle_fix STATIC ${sources})
target_link_libraries(trundle_fix
  PUBLIC trundle_check PRIVATE ${LPSOLVE} ${COLAMD} ${CMAKE_DL_LIBS})
