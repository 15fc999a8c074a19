/* A user's text, inside the comment that opens a baked file. */
#ifndef CLI_C_COMMENT_H
#define CLI_C_COMMENT_H

#include <stdio.h>

void write_comment_line(FILE *out, const char *label, const char *text);

#endif
