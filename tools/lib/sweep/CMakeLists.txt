find_package(Threads REQUIRED)

add_library(trundle_sweep STATIC
  body.c chain.c leg.c lift.c motion.c path.c survey.c sweep.c walls.c)
target_include_directories(trundle_sweep PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_sweep PUBLIC trundle_base PRIVATE Threads::Threads m)
target_compile_options(trundle_sweep PRIVATE -fno-math-errno $<$<NOT:$<CONFIG:Debug>>:-O3>)
