trundle_script_test(cli_place test_place.py)
trundle_script_test(cli_place_train test_place_train.py)
trundle_script_test(cli_output test_output.py)
trundle_script_test(cli_bake test_bake.py LABELS rig
  ARGUMENTS ${CMAKE_C_COMPILER} $<TARGET_FILE:trundle_core>)
trundle_script_test(cli_limits test_limits.py LABELS full rig)
