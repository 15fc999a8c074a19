# A method works on terrains through a second program, whose name ends in -surface.
add_library(surface_trial OBJECT ../surface/trial.c ../surface/terrain.c)
add_method(fast-surface surface_trial surface_fast.c)
add_method(clearance-surface surface_trial surface_clearance.c)
add_dependencies(fast fast-surface)
add_dependencies(clearance clearance-surface)
