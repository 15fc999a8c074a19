/* Lengths and angles as a verdict states them, to a person or to a script. This knows no ground. */
#ifndef CLI_CHECK_QUANTITY_H
#define CLI_CHECK_QUANTITY_H

#include "lib/base/decimal.h"
#include "lib/base/json.h"
#include "options/message.h"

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

double gap_shown(const struct report_units *units, double metres);
struct phrase gap_phrase(const struct report_units *units, double metres);
struct phrase length_phrase(const struct report_units *units, double metres);

/* Rounded up, so that the figure shown is enough. */
struct phrase needed_gap_phrase(const struct report_units *units, double metres);

/* From local coordinates. A station in feet reads 1+16.77. */
struct phrase station_phrase(const struct report_units *units, double x);
struct phrase elevation_phrase(const struct report_units *units, double y);

/* "14.1° (25.2 %) nose up" */
struct phrase pitch_phrase(double radians);

/* What a body's part does to the ground: "goes 79.1 mm into the ground". */
struct phrase clearance_phrase(const struct report_units *units, double clearance, double margin,
                               bool scrapes);

/* "nose", or with trailers "vehicle's nose" or "second trailer's tail". Body 0 is the vehicle. */
struct phrase body_part_phrase(uint32_t trailer_count, uint32_t body, const char *part);

/* ---- For a script: rounded to Q16.16, and null if not finite ---- */

json_t *length_json(const struct report_units *units, double metres);
json_t *station_json(const struct report_units *units, double x);
json_t *elevation_json(const struct report_units *units, double y);
json_t *plain_json(double value);

/* "vehicle", "trailer1" and so on. */
const char *body_key(uint32_t body);

/* An object with the `warnings` among the notes, and the `caveat` or null. */
json_t *cautions_json(const struct diagnostics *notes, const char *caveat);

/* Each takes over both values, and passes a NULL on. */
json_t *merged(json_t *object, json_t *more);
json_t *appended(json_t *array, json_t *item);

/* Prints a document on standard output, and releases it. NULL means that memory ran out. */
bool print_json(json_t *document);

#endif
