/* Lengths and angles as a verdict states them, to a person or to a script. This knows no ground. */
#ifndef CHECK_PHRASE_H
#define CHECK_PHRASE_H

#include "lib/base/decimal.h"
#include "lib/base/json.h"

/* Returned by value, to be used in place: puts(phrase("%d", 1).text). */
struct phrase {
    char text[400];
};

struct phrase phrase(const char *format, ...) PRINTF_LIKE(1);

struct report_units {
    const struct unit *length, *gap;
    int64_t origin_x, origin_y; /* m: what turns local coordinates into the file's */
};

/* `asked` is --output-units, or NULL for metres with gaps in millimetres. Feet go with inches. */
struct report_units report_units(const struct unit *asked, int64_t origin_x, int64_t origin_y);

/* ---- For a person: gaps to about 0.1 mm, and other lengths to about 1 mm ---- */

struct phrase gap_phrase(const struct report_units *units, double metres);
struct phrase length_phrase(const struct report_units *units, double metres);

/* Rounded up, so that the figure shown is enough. */
struct phrase needed_gap_phrase(const struct report_units *units, double metres);

/* From local coordinates. A station in feet reads 1+16.77. */
struct phrase station_phrase(const struct report_units *units, double x);
struct phrase elevation_phrase(const struct report_units *units, double y);

/* "14.1° (25.2 %) nose up" */
struct phrase pitch_phrase(double radians);

struct phrase degrees_phrase(double radians);

/* What a body's part does to the ground, the ceiling or a wall, which are sides 0, 1 and 2: "goes
 * 79.1 mm into the ground". */
struct phrase clearance_phrase(const struct report_units *units, size_t side, double gap,
                               double margin, bool fails);

/* ---- For a script: rounded to Q16.16, and null if not finite ---- */

json_t *length_json(const struct report_units *units, double metres);
json_t *station_json(const struct report_units *units, double x);
json_t *elevation_json(const struct report_units *units, double y);
json_t *plain_json(double value);

/* "vehicle", "trailer1" and so on. */
const char *body_key(uint32_t body);

/* Each takes over both values, and passes a NULL on. */
json_t *merged(json_t *object, json_t *more);
json_t *with_member(json_t *object, const char *key, json_t *value);
json_t *appended(json_t *array, json_t *item);

/* Writes a document with its line ending, and releases it. NULL means that memory ran out. */
bool write_document(FILE *out, json_t *document, struct diagnostics *diagnostics);

#endif
