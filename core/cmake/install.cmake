# The library, its headers, and what find_package and pkg-config read. Each finds the others by a
# relative path, so that an install can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS trundle_core EXPORT trundle
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/trundle DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/trundle)
install(EXPORT trundle NAMESPACE trundle:: FILE trundleConfig.cmake
  DESTINATION ${package_folder} COMPONENT library)
# Source that was written for any earlier release still compiles.
write_basic_package_version_file(trundleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/trundleConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT library)

file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/trundle.pc.in trundle.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/trundle.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
