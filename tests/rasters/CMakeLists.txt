add_executable(print-shapes print_shapes.c)
target_link_libraries(print-shapes PRIVATE trundle_scene)
foreach(subject files landxml sites walls place map)
  trundle_script_test(rasters_${subject} test_${subject}.py)
endforeach()
trundle_unit_test(plan_lines SOURCES test_lines.c LIBRARIES trundle_scene)
trundle_script_test(rasters_bake test_bake.py LABELS rig
  ARGUMENTS ${CMAKE_C_COMPILER} $<TARGET_FILE:trundle_core>)
trundle_script_test(rasters_gdal test_gdal.py LABELS full)
trundle_script_test(rasters_large test_large.py LABELS full rig)

# Only fuzz.py builds this, with clang.
add_executable(fuzz-surfaces EXCLUDE_FROM_ALL fuzz_surfaces.c)
target_link_libraries(fuzz-surfaces PRIVATE trundle_scene)
target_link_options(fuzz-surfaces PRIVATE -fsanitize=fuzzer)
trundle_script_test(rasters_fuzz fuzz.py LABELS full rig)
set_tests_properties(rasters_fuzz PROPERTIES RESOURCE_LOCK fuzz_build)
