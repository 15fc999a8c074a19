foreach(subject profiles vehicles)
  trundle_unit_test(formats_${subject} SOURCES test_${subject}.c LIBRARIES trundle_scene)
endforeach()
trundle_script_test(formats_verdicts test_verdicts.py)

# Only fuzz.py builds this, with clang.
add_executable(fuzz-readers EXCLUDE_FROM_ALL fuzz_readers.c)
target_link_libraries(fuzz-readers PRIVATE trundle_scene)
target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
trundle_script_test(formats_fuzz fuzz.py LABELS full rig)
set_tests_properties(formats_fuzz PROPERTIES RESOURCE_LOCK fuzz_build)
