foreach(subject files landxml place map)
  trundle_script_test(rasters_${subject} test_${subject}.py)
endforeach()
trundle_script_test(rasters_bake test_bake.py LABELS rig
  ARGUMENTS ${CMAKE_C_COMPILER} $<TARGET_FILE:trundle_core>)
