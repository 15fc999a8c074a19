foreach(subject decimal plumbing quantity)
  trundle_unit_test(base_${subject} SOURCES test_${subject}.c LIBRARIES trundle_base)
endforeach()
