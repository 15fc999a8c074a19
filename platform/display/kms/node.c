#include "display/kms/node.h"

#include "display/backend.h"

#include <errno.h>
#include <grp.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void kms_node_explain(const char *path, int cause, struct display_error *explanation) {
    struct stat node;
    const struct group *group = NULL;
    if (cause == EACCES && stat(path, &node) == 0 && node.st_gid != 0) {
        group = getgrgid(node.st_gid);
    }
    if (group == NULL) {
        display_fail(explanation, "%s: %s", path, strerror(cause));
        return;
    }
    display_fail(explanation,
                 "%s: %s; join its group with `sudo usermod -aG %s $USER` and log in again", path,
                 strerror(cause), group->gr_name);
}

void kms_node_warn(const char *path, int cause, const char *consequence) {
    struct display_error explanation;
    kms_node_explain(path, cause, &explanation);
    fprintf(stderr, "%s: %s: %s\n", program_invocation_short_name, consequence, explanation.text);
}
