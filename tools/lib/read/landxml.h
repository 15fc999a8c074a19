/* A walk through a LandXML file of any version or namespace, in constant memory but for the text
 * that a reader asks for. Names are local: "Alignment", whatever its prefix. */
#ifndef READ_LANDXML_H
#define READ_LANDXML_H

#include "lib/read/read_options.h"
#include "lib/read/source.h"

struct landxml;

/* Returns false, having set the error, to end the walk. */
typedef bool landxml_handler(struct landxml *xml);

struct landxml {
    /* The reader's. */
    landxml_handler *on_start, *on_end;
    void *context;
    bool wants_text; /* on_start sets it, to have that element's text in on_end */

    const char *file;
    struct diagnostics *diagnostics;
    size_t line;
    const char *name, *parent; /* of the element at hand; the root's parent is "" */
    const char *text;

    /* Level, then vertical: the options', or else the file's. A file may state them last, so they
     * are known only after the walk. */
    const struct unit *units[2];

    struct landxml_state *state; /* private */
};

bool landxml_recognises(const struct source *source);

bool landxml_walk(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics);

/* Whether the element at hand is `name`, directly inside `parent`. */
bool landxml_is(const struct landxml *xml, const char *parent, const char *name);

/* In on_start. NULL if there is none. */
const char *landxml_attribute(const struct landxml *xml, const char *name);

/* Reads the next of a list of numbers, as written, and moves `*text` past it and the white space
 * after it; so the list has ended when `**text` is 0. Anything else is refused. */
bool landxml_next_number(const struct landxml *xml, const char **text, struct decimal *number);

/* Fails at the element's line, and is worth false. */
#define landxml_fail(xml, ...)                                                                     \
    diag_fail_at((xml)->diagnostics, (xml)->file, (xml)->line, __VA_ARGS__)

#endif
