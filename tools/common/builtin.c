#include "common/builtin.h"

#include "lib/options/message.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const struct builtin *builtin_named(const struct catalogue *catalogue, const char *name) {
    for (const struct builtin *entry = catalogue->entries; entry->name; entry++) {
        if (strcasecmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

struct text_file *builtin_or_file(const struct catalogue *catalogue, const char *name) {
    struct stat found;
    bool exists = strcmp(name, "-") == 0 || (stat(name, &found) == 0 && !S_ISDIR(found.st_mode));
    if (exists || strpbrk(name, "./")) {
        return text_file_open(name);
    }
    const struct builtin *entry = builtin_named(catalogue, name);
    if (entry) {
        return text_file_from_memory(entry->name, entry->text, strlen(entry->text));
    }
    note("'%s' is neither a file nor built in; 'trundle %s' lists those that are", name,
         catalogue->command);
    return NULL;
}
