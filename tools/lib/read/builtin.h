/* The files of docs/examples, compiled in so that they work by name from any folder. */
#ifndef READ_BUILTIN_H
#define READ_BUILTIN_H

#include "lib/read/source.h"

struct builtin {
    const char *name; /* NULL ends a list */
    const char *text; /* its first line is a comment that describes it */
};

struct catalogue {
    const char *command; /* the one that lists it: "vehicles" or "grounds" */
    const struct builtin *entries;
};

extern const struct catalogue builtin_vehicles, builtin_grounds;

/* In any case. NULL if there is none. */
const struct builtin *builtin_named(const struct catalogue *catalogue, const char *name);

/* Like source_open. A file of this name outranks a built-in, and a note says so. */
bool source_open_named(struct source *source, const struct catalogue *catalogue, const char *name,
                       struct diagnostics *diagnostics);

#endif
