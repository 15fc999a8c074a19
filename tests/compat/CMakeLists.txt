# A folder for each release that added to the interface. Once released, its files are never edited.
# Each api*.c is a program, linked with its folder's baked files.

# Release 1.0's scenes go through the upgrade that the changelog gives.
file(GLOB format_1 1.0/baked*.c)
foreach(old IN LISTS format_1)
  get_filename_component(name ${old} NAME)
  add_custom_command(OUTPUT ${name} COMMAND ${PROJECT_SOURCE_DIR}/tools/upgrade-baked ${old} > ${name}
    DEPENDS ${old} ${PROJECT_SOURCE_DIR}/tools/upgrade-baked)
  list(APPEND baked_1.0 ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
file(GLOB baked_1.1 1.1/baked*.c)
file(GLOB baked_2.0 2.0/baked*.c)

foreach(release 1.0 1.1 2.0)
  file(GLOB programs CONFIGURE_DEPENDS ${release}/api*.c)
  foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    trundle_unit_test(compat_${name}_${release} SOURCES ${program} ${baked_${release}}
      LIBRARIES trundle::selftest)
  endforeach()
endforeach()
trundle_script_test(compat compat.py)
trundle_script_test(compat_upgrade upgrade.py LABELS rig)
