foreach(subject files landxml place map)
  trundle_script_test(rasters_${subject} test_${subject}.py)
endforeach()
trundle_script_test(rasters_bake test_bake.py LABELS rig
  ARGUMENTS ${CMAKE_C_COMPILER} $<TARGET_FILE:trundle_core>)
trundle_script_test(rasters_gdal test_gdal.py LABELS full)
trundle_script_test(rasters_large test_large.py LABELS full rig)
