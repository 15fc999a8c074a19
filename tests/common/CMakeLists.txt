foreach(subject decimal profiles vehicles)
  trundle_unit_test(common_${subject} SOURCES test_${subject}.c capture.c LIBRARIES trundle_common)
endforeach()
trundle_script_test(common_fuzz fuzz.py LABELS rig)
