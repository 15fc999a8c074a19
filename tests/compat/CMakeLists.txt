# A folder for each release that added to the interface. Once released, its files are never edited.
# Each api*.c is a program, linked with its folder's baked files.
foreach(release 1.0 1.1)
  file(GLOB programs CONFIGURE_DEPENDS ${release}/api*.c)
  file(GLOB baked CONFIGURE_DEPENDS ${release}/baked*.c)
  foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    trundle_unit_test(compat_${name}_${release} SOURCES ${program} ${baked}
      LIBRARIES trundle::selftest)
  endforeach()
endforeach()
trundle_script_test(compat compat.py)
