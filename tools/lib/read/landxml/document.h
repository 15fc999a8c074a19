/* A LandXML file of any version or namespace, as a tree of only the elements that a reader needs.
 * Names are local: "Alignment", whatever its prefix. */
#ifndef READ_LANDXML_DOCUMENT_H
#define READ_LANDXML_DOCUMENT_H

#include "lib/read/surfaces/readers.h"

#include <glib.h>

struct element {
    struct landxml *xml;
    char name[48];
    size_t line, number; /* the number counts its parent's children, from 1 */
    char **attributes;   /* names and values in turn */
    char *text;
    const char *reference; /* its pntRef, or NULL. It lasts as long as the document */
    bool is_container;
    struct element *parent, *first, *last, *next; /* above the root is one with no name */
};

typedef struct landxml {
    /* The reader's, who starts the rest from zero. The elements named as `containers` are kept,
     * and so are their children. Each <P> and <F>, of which there may be millions, goes to `take`
     * instead, if there is one. */
    const char *containers;
    bool (*take)(void *context, const struct element *element);
    void *context;

    GPtrArray *elements;         /* those that are kept, in the order of their ends */
    const struct unit *units[2]; /* level, then vertical: the options', or else the file's */
    char *system;                /* or NULL */

    /* Private: */
    const char *file;
    struct diagnostics *diagnostics;
    struct element top;
    GHashTable *points;  /* each <CgPoint>, by its name */
    GStringChunk *texts; /* of those, and each pntRef */
} landxml_document;

/* Close it either way. */
bool landxml_open(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics);
void landxml_close(struct landxml *xml);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(landxml_document, landxml_close)

/* Those that have one of the names, directly inside `parent`. */
GPtrArray *landxml_find(const struct landxml *xml, const char *parent, const char *names);

/* Its first child with one of the names, or NULL. Here and in the next two, it may be NULL too. */
const struct element *element_child(const struct element *element, const char *names);

/* Itself or the nearest above it that has this name, or NULL. */
const struct element *element_within(const struct element *element, const char *name);

/* Empty if there is none. */
const char *element_attribute(const struct element *element, const char *name);

/* An attribute that must be one number. */
bool element_number(const struct element *element, const char *name, double *value);

/* A text of `least` to `most` numbers, which is described as `what`. Those left out are NaN. */
bool element_numbers(const struct element *element, const char *text, size_t least, size_t most,
                     const char *what, double *numbers);

/* A northing, an easting and perhaps a level; or else those of the <CgPoint> that it refers to. */
bool element_point(const struct element *element, struct vector3 *point);

/* Adds each point of a <PntList2D> or a <PntList3D> to an array of struct vector3. */
bool element_points(const struct element *element, GArray *points);

/* Fails at the element's line, and is worth false. */
#define element_fail(element, ...)                                                                 \
    diag_fail_at((element)->xml->diagnostics, (element)->xml->file, (element)->line, __VA_ARGS__)

#endif
