/* The files of docs/examples, compiled in so that they work by name from any folder. */
#ifndef COMMON_BUILTIN_H
#define COMMON_BUILTIN_H

#include "common/text_file.h"

struct builtin {
    const char *name; /* NULL ends a list */
    const char *text; /* its first line is a comment that describes it */
};

struct catalogue {
    const char *command; /* the one that lists it: "vehicles" or "grounds" */
    const struct builtin *entries;
};

extern const struct catalogue builtin_vehicles, builtin_grounds;

/* In any case. NULL, silently, if there is none. */
const struct builtin *builtin_named(const struct catalogue *catalogue, const char *name);

/* A file of this name outranks a built-in. */
struct text_file *builtin_or_file(const struct catalogue *catalogue, const char *name);

#endif
