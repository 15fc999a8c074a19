/* Writing a prepared scene as const data in C, so that firmware needs no RAM for it.
 *
 * The text compiles as C99 or C++11. It names no private field: it goes through the macros of
 * prepared.h, which each later release keeps. `trundle bake` makes whole files of it. */
#ifndef TRUNDLE_BAKE_H
#define TRUNDLE_BAKE_H

#include "train.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Given each piece of the text in turn. */
typedef struct trundle_writer {
    void (*write)(void *context, const char *text);
    void *context;
} trundle_writer;

/* Defines `const trundle_scene NAME`, and static arrays whose names start with that. If there are
 * trailers, it also defines `const trundle_train NAME_train`. Only waves and profiles can be baked:
 * other ground is TRUNDLE_CANNOT_BAKE. The name must be an identifier, and is not checked. */
trundle_status trundle_bake(const trundle_train *train, const char *name,
                            const trundle_writer *writer);

#ifdef __cplusplus
}
#endif

#endif
