/* The one reader of profiles. docs/files.md says what it takes and what it refuses. */
#ifndef COMMON_PROFILE_FILE_H
#define COMMON_PROFILE_FILE_H

#include "common/section.h"
#include "common/text_file.h"
#include "lib/scene/request.h"

/* Fills a section that is zeroed but for its window. Free the section either way. */
bool profile_read(struct text_file *file, const struct profile_format *format,
                  struct section *section);

#endif
