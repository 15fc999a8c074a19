# Sets trundle_version from trundle.h, the one place where the version is written.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../include/trundle/trundle.h trundle_version
  REGEX "^#define TRUNDLE_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" trundle_version "${trundle_version}")
list(JOIN trundle_version . trundle_version)
