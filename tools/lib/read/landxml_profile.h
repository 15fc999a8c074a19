/* The vertical alignments of a LandXML file, and the sections of existing ground beside them. */
#ifndef READ_LANDXML_PROFILE_H
#define READ_LANDXML_PROFILE_H

#include "lib/read/profile.h"
#include "lib/read/read_options.h"
#include "lib/read/source.h"

bool landxml_read_profile(struct source *source, const struct read_options *options,
                          struct profile *profile, struct diagnostics *diagnostics);

#endif
