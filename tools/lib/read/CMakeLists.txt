pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
find_library(CSV_LIBRARY csv)
if(NOT CSV_LIBRARY)
  message(FATAL_ERROR "libcsv was not found: install libcsv-dev")
endif()

# Appends to `catalogues` the C for the files of docs/examples/KIND.
function(embed_examples kind)
  file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/${kind}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  string(APPEND catalogues "\nstatic const struct builtin ${kind}[] = {\n")
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} NAME_WE)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
    string(APPEND catalogues "    {\"${name}\", \"${bytes}\"},\n")
  endforeach()
  string(APPEND catalogues "    {0},\n};\n"
    "const struct catalogue builtin_${kind} = {\"${kind}\", ${kind}};\n")
  set(catalogues "${catalogues}" PARENT_SCOPE)
endfunction()

embed_examples(vehicles)
embed_examples(grounds)
configure_file(catalogues.c.in catalogues.c @ONLY)

add_library(trundle_formats STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/catalogues.c
  builtin.c
  cell.c
  design_csv.c
  design_table.c
  dxf.c
  format.c
  geojson.c
  header.c
  heading.c
  landxml.c
  landxml_profile.c
  lines.c
  path_file.c
  path_table.c
  profile.c
  profile_columns.c
  profile_design.c
  profile_table.c
  rows.c
  sample.c
  source.c
  table.c
  table_fields.c
  table_numbers.c
  table_rows.c
  traverse.c
  vehicle.c
)
target_link_libraries(trundle_formats PUBLIC trundle_base trundle_design)
target_link_libraries(trundle_formats PRIVATE
  PkgConfig::EXPAT PkgConfig::ICU PkgConfig::INIH ${CSV_LIBRARY})

# Surfaces. libgeotiff has no pkg-config file.
pkg_check_modules(RASTER REQUIRED IMPORTED_TARGET libpng libtiff-4>=4.5 proj)
find_path(GEOTIFF_INCLUDE geotiff.h PATH_SUFFIXES geotiff libgeotiff)
find_library(GEOTIFF_LIBRARY geotiff)
if(NOT GEOTIFF_INCLUDE OR NOT GEOTIFF_LIBRARY)
  message(FATAL_ERROR "libgeotiff was not found: install libgeotiff-dev")
endif()
target_sources(trundle_formats PRIVATE
  gdal_advice.c
  pose_table.c
  projection.c
  surface.c
  surfaces/esri_grid.c
  surfaces/geotiff_heights.c
  surfaces/geotiff_place.c
  surfaces/grid_table.c
  surfaces/landxml_surface.c
  surfaces/lattice.c
  surfaces/matrix_table.c
  surfaces/png_heights.c
  surfaces/raster_writer.c
  surfaces/seekable.c
  surfaces/tiff_file.c
)
target_include_directories(trundle_formats SYSTEM PRIVATE ${GEOTIFF_INCLUDE})
target_link_libraries(trundle_formats PRIVATE PkgConfig::RASTER ${GEOTIFF_LIBRARY})
