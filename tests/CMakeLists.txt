pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)

# A cmocka program.
add_custom_target(unit-tests)
function(trundle_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${ARG_LIBRARIES} trundle::trundle PkgConfig::CMOCKA m)
  add_dependencies(unit-tests test_${name})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

# A Python script. It finds the programs in $TRUNDLE_BIN and the checkout in $TRUNDLE_SOURCE, and
# exits 77 to say that it was skipped. The label "full" keeps it for `tools/test --full`, and "rig"
# says that it builds programs of its own, so that sanitizers have nothing to add.
function(trundle_script_test name script)
  cmake_parse_arguments(ARG "" "TIMEOUT" "LABELS;ARGUMENTS" ${ARGN})
  if(NOT ARG_TIMEOUT)
    set(ARG_TIMEOUT 600)
  endif()
  add_test(NAME ${name}
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARG_ARGUMENTS})
  set(environment TRUNDLE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} TRUNDLE_SOURCE=${PROJECT_SOURCE_DIR}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests)
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT ${ARG_TIMEOUT} LABELS "${ARG_LABELS}" ENVIRONMENT "${environment}")
endfunction()

foreach(area arithmetic core base formats scene options cli rasters check design route map reference python compare target consumer compat structure)
  add_subdirectory(${area})
endforeach()
if(TRUNDLE_VIEWER)
  add_subdirectory(view)
  add_subdirectory(pi)
endif()
