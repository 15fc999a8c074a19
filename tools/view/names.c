#include "view/names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

struct file_name unused_name(const char *stem, const char *extension) {
    struct file_name name;
    struct stat found;
    (void)snprintf(name.text, sizeof name.text, "%s.%s", stem, extension);
    for (unsigned i = 2; lstat(name.text, &found) == 0; i++) {
        (void)snprintf(name.text, sizeof name.text, "%s-%u.%s", stem, i, extension);
    }
    return name;
}

void print_whole_path(const struct file_name *name) {
    char path[PATH_MAX];
    puts(realpath(name->text, path) != NULL ? path : name->text);
    (void)fflush(stdout);
}
