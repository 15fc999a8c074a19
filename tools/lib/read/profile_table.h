/* Profiles in tables of text. docs/files.md says what is taken and what is refused. */
#ifndef READ_PROFILE_TABLE_H
#define READ_PROFILE_TABLE_H

#include "lib/read/profile.h"
#include "lib/read/read_options.h"
#include "lib/read/source.h"

bool profile_table_read(struct source *source, const struct read_options *options,
                        struct profile *profile, struct diagnostics *diagnostics);

#endif
