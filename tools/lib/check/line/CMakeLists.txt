add_library(trundle_sweep STATIC
  chain.c gap.c grades.c leg.c lift.c motion.c path.c search.c slot.c
  stance.c sweep.c train.c walls.c waves.c)
target_link_libraries(trundle_sweep PUBLIC trundle_base)
target_compile_options(trundle_sweep PRIVATE -fno-math-errno $<$<NOT:$<CONFIG:Debug>>:-O3>)
