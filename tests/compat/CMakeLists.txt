# A folder for each release that added to the interface. Its files are never edited.
foreach(release 1.0)
  file(GLOB sources CONFIGURE_DEPENDS ${release}/*.c)
  trundle_unit_test(compat_api_${release} SOURCES ${sources} LIBRARIES trundle::selftest)
endforeach()
trundle_script_test(compat compat.py)
