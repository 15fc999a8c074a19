#include "capture.h"

#include <stdio.h>
#include <string.h>

static char said[8192];
static FILE *real_stderr;

void capture_start(void) {
    said[0] = '\0';
    real_stderr = stderr;
    stderr = fmemopen(said, sizeof said, "w");
}

const char *capture_end(void) {
    fclose(stderr);
    stderr = real_stderr;
    return said;
}

void assert_said(const char *input, const char *text, const char *expected) {
    if (*expected ? strstr(text, expected) != NULL : !*text) {
        return;
    }
    print_error("for:\n%s\nexpected '%s', but it said '%s'\n", input, expected, text);
    _fail(__FILE__, __LINE__);
}
