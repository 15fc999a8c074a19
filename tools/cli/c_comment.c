#include "cli/c_comment.h"

#include <ctype.h>
#include <string.h>

/* With no *, ? or \ in it, text can neither end a comment nor splice its lines. */
void write_comment_line(FILE *out, const char *label, const char *text) {
    fprintf(out, " * %s: ", label);
    for (; *text; text++) {
        fputc(isalnum((unsigned char)*text) || strchr(" .,+-_/()", *text) ? *text : '_', out);
    }
    fputc('\n', out);
}
