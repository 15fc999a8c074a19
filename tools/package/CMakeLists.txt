# What is installed beside the programs, and the Debian packages that CPack makes of it all.
set(docs ${PROJECT_SOURCE_DIR}/docs)
find_program(SCDOC scdoc)
if(NOT SCDOC)
  message(STATUS "scdoc is not installed, so there will be no manual pages")
endif()

# A page is its program's own text, with the text that all three share at @shared@.
function(trundle_manual program component)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
  file(READ ${docs}/man/shared.scd shared)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${docs}/man/shared.scd)
  configure_file(${docs}/man/${program}.1.scd ${page}.scd @ONLY)
  add_custom_command(OUTPUT ${page} ${page}.gz DEPENDS ${page}.scd VERBATIM
    COMMAND ${SCDOC} < ${page}.scd > ${page}
    COMMAND gzip -9 --no-name --keep --force ${page})
  add_custom_target(${program}-manual ALL DEPENDS ${page})
  install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

function(trundle_program_files program component)
  install(FILES completion.bash RENAME ${program}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT ${component})
  if(SCDOC)
    trundle_manual(${program} ${component})
  endif()
endfunction()

# The packages' maintainer is whoever builds them, if git knows who that is.
if(NOT CPACK_PACKAGE_CONTACT)
  foreach(key name email)
    execute_process(COMMAND git config user.${key} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      OUTPUT_VARIABLE user_${key} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endforeach()
  if(user_name AND user_email)
    set(CPACK_PACKAGE_CONTACT "${user_name} <${user_email}>")
  else()
    set(CPACK_PACKAGE_CONTACT "The trundle authors <nobody@trundle.invalid>")
  endif()
endif()

# Debian requires a changelog. This one only names the release; the history is in git.
set(changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog)
execute_process(COMMAND date --utc --rfc-email --reference ${PROJECT_SOURCE_DIR}/CMakeLists.txt
  OUTPUT_VARIABLE date OUTPUT_STRIP_TRAILING_WHITESPACE)
file(WRITE ${changelog} "trundle (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
  "  * Release ${PROJECT_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9 --no-name --force ${changelog})

function(trundle_package component name description)
  string(TOUPPER ${component} key)
  set(CPACK_DEBIAN_${key}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${key}_DESCRIPTION ${description} PARENT_SCOPE)
  set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name} COMPONENT ${component})
  install(FILES ${changelog}.gz
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name} COMPONENT ${component})
endfunction()

trundle_package(library libtrundle-dev
  "The static library and its headers.
It is freestanding C99, with no float, heap or libc.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)

if(TRUNDLE_TOOLS)
  trundle_package(tools trundle
    "trundle places a vehicle, checks it for scraping and bakes data for firmware.
trundle-compare measures its fixed point against floating point.")
  install(FILES copyright.lp_solve DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/trundle COMPONENT tools)
  trundle_program_files(trundle tools)
  trundle_program_files(trundle-compare tools)
  install(DIRECTORY ${docs}/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/trundle COMPONENT tools)
  # dpkg-shlibdeps finds the libraries that are linked. What they load while running is added here.
  set(CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS "trundle-view, fonts-noto-core, fonts-noto-cjk")

  trundle_package(python python3-trundle
    "The Python package, which places, checks, maps and plans with numpy arrays.")
  set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "python3 (>= 3.10), python3-numpy, fonts-dejavu-core")
  set(CPACK_DEBIAN_PYTHON_PACKAGE_RECOMMENDS "trundle-gis (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
endif()

if(TRUNDLE_VIEWER)
  trundle_package(viewer trundle-view
    "The OpenGL ES viewer, for a desktop, the Linux console, or PNG and GIF files.")
  trundle_program_files(trundle-view viewer)
  set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri")
  set(CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_VIEWER_PACKAGE_SECTION graphics)
endif()

if(TARGET trundle-gis)
  trundle_package(gis trundle-gis
    "The module by which trundle and trundle-view read and write GIS and CAD files, with GDAL.")
endif()
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS "trundle-gis (= ${PROJECT_VERSION})")
string(APPEND CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS ", trundle-gis (= ${PROJECT_VERSION})")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "wheeled vehicle on uneven ground, in fixed point")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
