/* The files of docs/examples, compiled in so that they work by name from any folder. */
#include "lib/read/source.h"

#include <string.h>
#include <strings.h>

const struct builtin *builtin_named(const struct catalogue *catalogue, const char *name) {
    for (const struct builtin *entry = catalogue->entries; entry->name; entry++) {
        if (strcasecmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

bool source_open_named(struct source *source, const struct catalogue *catalogue, const char *name,
                       struct diagnostics *diagnostics) {
    struct stat found;
    bool is_folder = stat(name, &found) == 0 && S_ISDIR(found.st_mode);
    bool exists = strcmp(name, "-") == 0 || (!is_folder && lstat(name, &found) == 0);
    const struct builtin *entry = builtin_named(catalogue, name);
    if (exists && entry) {
        diag_note(diagnostics,
                  "the file '%s' in this folder hides the built-in of that name; rename it to use "
                  "the built-in",
                  name);
    }
    if (exists || strpbrk(name, "./")) {
        return source_open(source, name, diagnostics);
    }
    if (!entry) {
        return diag_fail(diagnostics,
                         "'%s' is neither a file nor built in; 'trundle %s' lists those that are",
                         name, catalogue->command);
    }
    *source = source_from_memory(entry->name, entry->text, strlen(entry->text));
    return true;
}
