# The module is built wherever GDAL is. In the build tree it lies as it will when installed, so
# that programs find it by the same way from their own folder.
pkg_check_modules(GDAL IMPORTED_TARGET gdal>=3.6)
if(NOT GDAL_FOUND)
  message(STATUS "GDAL is not installed, so GIS files will not be read: install libgdal-dev")
  return()
endif()

find_package(Threads REQUIRED)
add_library(trundle-gis MODULE module.c raster.c system.c vector.c)
target_include_directories(trundle-gis PRIVATE
  ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/core/include)
target_link_libraries(trundle-gis PRIVATE PkgConfig::GDAL Threads::Threads m)
set_target_properties(trundle-gis PROPERTIES PREFIX "" SUFFIX "-${PROJECT_VERSION}.so"
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/trundle)
add_dependencies(trundle_formats trundle-gis)
install(TARGETS trundle-gis LIBRARY DESTINATION lib/trundle COMPONENT gis)
