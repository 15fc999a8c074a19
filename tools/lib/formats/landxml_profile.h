/* The vertical alignments of a LandXML file, and the sections of existing ground beside them. */
#ifndef FORMATS_LANDXML_PROFILE_H
#define FORMATS_LANDXML_PROFILE_H

#include "lib/formats/profile.h"
#include "lib/formats/read_options.h"
#include "lib/formats/source.h"

bool landxml_read_profile(struct source *source, const struct read_options *options,
                          struct profile *profile, struct diagnostics *diagnostics);

#endif
