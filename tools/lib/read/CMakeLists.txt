pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)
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

# GDAL is not linked. It is loaded from tools/gis, when a file needs it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(trundle_formats STATIC ${CMAKE_CURRENT_BINARY_DIR}/catalogues.c ${sources})
set_source_files_properties(surfaces/gis.c PROPERTIES
  COMPILE_DEFINITIONS GIS_MODULE="trundle-gis-${PROJECT_VERSION}.so")
target_link_libraries(trundle_formats PUBLIC trundle_base PRIVATE
  PkgConfig::EXPAT PkgConfig::GLIB PkgConfig::ICU PkgConfig::INIH PkgConfig::MUPARSER
  ${CSV_LIBRARY} ${CMAKE_DL_LIBS})
