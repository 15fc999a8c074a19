add_executable(print_hash print_hash.c)
target_link_libraries(print_hash PRIVATE trundle::selftest)
add_test(NAME selftest COMMAND print_hash)
set_tests_properties(selftest PROPERTIES LABELS unit)

trundle_script_test(freestanding test_freestanding.py LABELS rig full)
trundle_script_test(firmware_cortex-m0_Os test_firmware.py ARGUMENTS cortex-m0 Os LABELS rig full)
trundle_script_test(game test_game.py LABELS rig full)
set_tests_properties(game firmware_cortex-m0_Os PROPERTIES RESOURCE_LOCK cortex-m0-Os)
trundle_script_test(one_hash test_one_hash.py LABELS rig full)
foreach(board cortex-m0 cortex-m3 rv32)
  trundle_script_test(firmware_${board}_O2 test_firmware.py ARGUMENTS ${board} O2 LABELS rig full)
  trundle_script_test(stack_${board} test_stack.py ARGUMENTS ${board} LABELS rig full)
endforeach()
foreach(flag stack-protector-all instrument-functions)
  trundle_script_test(firmware_${flag} test_any_compiler.py ARGUMENTS cortex-m0 O2 f${flag}
    LABELS rig full)
endforeach()
trundle_script_test(firmware_avr test_any_compiler.py ARGUMENTS avr Os LABELS rig full
  TIMEOUT 1800)
trundle_script_test(arduino test_arduino.py LABELS rig full)

# These share the benchmark's build folders.
trundle_script_test(bench test_bench.py LABELS rig full)
set_tests_properties(bench PROPERTIES RESOURCE_LOCK bench)
foreach(board cortex-m0 cortex-m3 rv32)
  trundle_script_test(speed_${board} test_speed.py ARGUMENTS ${board} LABELS rig full)
  set_tests_properties(speed_${board} PROPERTIES RESOURCE_LOCK bench)
endforeach()
