/* A walk through a LandXML file of any version or namespace, in constant memory but for the text
 * that a reader asks for. Names are local: "Alignment", whatever its prefix. */
#ifndef READ_LANDXML_WALK_H
#define READ_LANDXML_WALK_H

#include "lib/read/surfaces/readers.h"

struct landxml;

/* Returns false, having set the error, to end the walk. */
typedef bool landxml_handler(struct landxml *xml);

struct landxml {
    /* The reader's. */
    landxml_handler *on_start, *on_end;
    landxml_handler *on_finish; /* after the last element, when the members below are all known */
    void *context;
    bool wants_text; /* on_start sets it, to have that element's text in on_end */

    const char *file;
    struct diagnostics *diagnostics;
    size_t line;
    const char *name, *parent; /* of the element at hand; the root's parent is "" */
    const char *text;

    /* A file may state these last. The units are level, then vertical: the options', or else the
     * file's. The coordinate system is NULL if it names none. */
    const struct unit *units[2];
    char *system;

    struct landxml_state *state; /* private */
};

bool landxml_walk(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics);

/* Whether the element at hand is `name`, directly inside `parent`. */
bool landxml_is(const struct landxml *xml, const char *parent, const char *name);

/* In on_start. NULL if there is none. */
const char *landxml_attribute(const struct landxml *xml, const char *name);

/* The same as printable text, which is empty if there is none. */
void landxml_copy_attribute(const struct landxml *xml, const char *name, char *copy, size_t size);

/* Reads the next of a list of numbers, as written, and moves `*text` past it and the white space
 * after it; so the list has ended when `**text` is 0. Anything else is refused. */
bool landxml_next_number(const struct landxml *xml, const char **text, double *number);

/* The same for an attribute that must be one number. */
bool landxml_number(const struct landxml *xml, const char *name, double *value);

/* The same for a northing, an easting and perhaps a level. A level that is missing is NaN. */
bool landxml_next_point(const struct landxml *xml, const char **text, bool has_level,
                        struct vector3 *point);

/* The element's text is a northing, an easting and perhaps a level. */
bool landxml_point(const struct landxml *xml, struct vector3 *point);

/* A point may stand for a <CgPoint>, which may come later. In on_start, this keeps the name in its
 * pntRef, or is NULL. Then on_finish can look the name up. */
const char *landxml_reference(const struct landxml *xml);
bool landxml_look_up(const struct landxml *xml, const char *name, struct vector3 *point);

/* Fails at the element's line, and is worth false. */
#define landxml_fail(xml, ...)                                                                     \
    diag_fail_at((xml)->diagnostics, (xml)->file, (xml)->line, __VA_ARGS__)

#endif
