foreach(subject profiles vehicles)
  trundle_unit_test(formats_${subject} SOURCES test_${subject}.c LIBRARIES trundle_scene)
endforeach()
trundle_script_test(formats_fuzz fuzz.py LABELS rig)
