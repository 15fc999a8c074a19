add_library(trundle_selftest STATIC selftest.c arithmetic.c drive.c rovers.c scenes.c trains.c)
add_library(trundle::selftest ALIAS trundle_selftest)
set_target_properties(trundle_selftest PROPERTIES EXPORT_NAME selftest)
target_link_libraries(trundle_selftest PUBLIC trundle_core)

# The core's export set takes it in, wherever that is installed.
if(TRUNDLE_INSTALL OR CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(GNUInstallDirs)
  install(TARGETS trundle_selftest EXPORT trundle
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT library)
else()
  set_target_properties(trundle_selftest PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
