/* Profiles in tables of text. docs/files.md says what is taken and what is refused. */
#ifndef FORMATS_PROFILE_TABLE_H
#define FORMATS_PROFILE_TABLE_H

#include "lib/formats/profile.h"
#include "lib/formats/read_options.h"
#include "lib/formats/source.h"

bool profile_table_read(struct source *source, const struct read_options *options,
                        struct profile *profile, struct diagnostics *diagnostics);

#endif
