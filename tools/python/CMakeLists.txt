# The package lies in the build tree as it will when installed, and so finds the GIS module by the
# same way. It needs no Python to be built, since it calls the library through ctypes.
set(packages lib/python3/dist-packages)
set(folder ${PROJECT_BINARY_DIR}/${packages}/trundle)
set(files trundle/__init__.py trundle/_host.py trundle/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${PROJECT_BINARY_DIR}/${packages}/${file} COPYONLY)
endforeach()

# The shared library holds and exports the functions of the public header, and what they call.
set(header ${PROJECT_SOURCE_DIR}/tools/lib/host.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} declarations REGEX "^[a-z].*trundle_[a-z_]+\\(")
list(FILTER declarations EXCLUDE REGEX "^typedef")
list(TRANSFORM declarations REPLACE ".*(trundle_[a-z_]+)\\(.*" "\\1")
list(FILTER declarations INCLUDE REGEX "^trundle_")
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports)
file(GENERATE OUTPUT ${exports} CONTENT "{ global: ${declarations}; local: *; };\n")
file(GENERATE OUTPUT host.c CONTENT "#include \"lib/host.h\"\n")
list(TRANSFORM declarations PREPEND LINKER:--require-defined=)

add_library(trundle-host MODULE ${CMAKE_CURRENT_BINARY_DIR}/host.c)
target_link_libraries(trundle-host PRIVATE trundle_map trundle_place trundle_planner trundle_sheet)
target_link_options(trundle-host PRIVATE ${declarations} LINKER:--version-script=${exports})
set_target_properties(trundle-host PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${folder} LINK_DEPENDS ${exports})

install(FILES ${files} DESTINATION ${packages}/trundle COMPONENT python)
install(TARGETS trundle-host LIBRARY DESTINATION ${packages}/trundle COMPONENT python)

# Debian's Python looks there only under /usr. Under another prefix that Python searches, such as
# /usr/local, a .pth file shows it the way.
install(CODE "set(packages ${packages})" COMPONENT python)
install(CODE [[
  execute_process(OUTPUT_VARIABLE searched ERROR_QUIET COMMAND python3 -c
    "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';', end='')")
  foreach(place IN LISTS searched)
    string(FIND "${place}" "${CMAKE_INSTALL_PREFIX}/lib/" at)
    if(at EQUAL 0 AND NOT CMAKE_INSTALL_PREFIX STREQUAL /usr)
      file(WRITE "$ENV{DESTDIR}${place}/trundle.pth" "${CMAKE_INSTALL_PREFIX}/${packages}\n")
      list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${place}/trundle.pth")
      break()
    endif()
  endforeach()
  ]] COMPONENT python)
