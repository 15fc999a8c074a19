#include "lib/check/phrase.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* m */
#define GAP_RESOLUTION 1e-4
#define LENGTH_RESOLUTION 1e-3

struct phrase phrase(const char *format, ...) {
    struct phrase words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

struct report_units report_units(const struct unit *asked, int64_t origin_x, int64_t origin_y) {
    if (!asked) {
        return (struct report_units){unit_metre, unit_named("mm"), origin_x, origin_y};
    }
    return (struct report_units){asked, unit_is_foot(asked) ? unit_inch : asked, origin_x,
                                 origin_y};
}

/* ---- For a person ---- */

static int decimals_for(const struct unit *unit, double resolution) {
    return (int)ceil(log10(unit_in_metres(unit) / resolution) - 1e-9);
}

static struct phrase quantity(double metres, const struct unit *unit, double resolution) {
    double value = metres / unit_in_metres(unit);
    int decimals = decimals_for(unit, resolution);
    bool shows_as_zero = fabs(value) < 0.5 * pow(10, -decimals);
    return phrase("%.*f %s", decimals, shows_as_zero ? 0 : value, unit->name);
}

struct phrase gap_phrase(const struct report_units *units, double metres) {
    return quantity(metres, units->gap, GAP_RESOLUTION);
}

struct phrase length_phrase(const struct report_units *units, double metres) {
    return quantity(metres, units->length, LENGTH_RESOLUTION);
}

struct phrase needed_gap_phrase(const struct report_units *units, double metres) {
    double last_digit =
        unit_in_metres(units->gap) * pow(10, -decimals_for(units->gap, GAP_RESOLUTION));
    return gap_phrase(units, ceil(metres / last_digit) * last_digit);
}

struct phrase station_phrase(const struct report_units *units, double x) {
    double station = x + (double)units->origin_x;
    if (!unit_is_foot(units->length)) {
        return length_phrase(units, station);
    }
    long long hundredths = llround(100 * station / unit_in_metres(units->length));
    long long size = llabs(hundredths);
    return phrase("%s%lld+%02lld.%02lld", hundredths < 0 ? "-" : "", size / 10000, size / 100 % 100,
                  size % 100);
}

struct phrase elevation_phrase(const struct report_units *units, double y) {
    return length_phrase(units, y + (double)units->origin_y);
}

struct phrase pitch_phrase(double radians) {
    double degrees = fabs(radians) * 180 / M_PI;
    if (degrees < 0.05) {
        return phrase("level");
    }
    const char *way = radians > 0 ? "up" : "down";
    if (degrees > 80) {
        return phrase("%.1f\u00b0 nose %s", degrees, way);
    }
    return phrase("%.1f\u00b0 (%.1f %%) nose %s", degrees, 100 * tan(fabs(radians)), way);
}

struct phrase degrees_phrase(double radians) {
    return phrase("%.1f\u00b0", radians * 180 / M_PI);
}

struct phrase clearance_phrase(const struct report_units *units, size_t side, double gap,
                               double margin, bool fails) {
    static const struct {
        const char *way, *thing, *margin;
    } sides[] = {{"above", "the ground", "margin"},
                 {"below", "the ceiling", "headroom"},
                 {"from", "a wall", "side margin"}};
    struct phrase size = gap_phrase(units, fabs(gap));
    if (!fails) {
        return phrase("passes %s %s %s", size.text, sides[side].way, sides[side].thing);
    }
    if (gap < 0 || margin == 0) {
        return phrase("goes %s into %s", size.text, sides[side].thing);
    }
    return phrase("has only %s of the %s %s", size.text, gap_phrase(units, margin).text,
                  sides[side].margin);
}

/* ---- For a script ---- */

static json_t *number_json(double metres, int64_t origin, const struct unit *unit) {
    if (!isfinite(metres)) {
        return json_null();
    }
    trundle_q48 rounded = llround(metres * Q16_ONE) + origin * Q16_ONE;
    return json_decimal(wide_text(rounded, unit).text);
}

json_t *length_json(const struct report_units *units, double metres) {
    return number_json(metres, 0, units->length);
}

json_t *station_json(const struct report_units *units, double x) {
    return number_json(x, units->origin_x, units->length);
}

json_t *elevation_json(const struct report_units *units, double y) {
    return number_json(y, units->origin_y, units->length);
}

json_t *plain_json(double value) {
    return number_json(value, 0, unit_metre);
}

const char *body_key(uint32_t body) {
    static const char *const keys[] = {"vehicle", "trailer1", "trailer2", "trailer3"};
    return keys[body];
}

json_t *merged(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *with_member(json_t *object, const char *key, json_t *value) {
    return merged(object, json_pack("{so}", key, value));
}

json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

bool write_document(FILE *out, json_t *document, struct diagnostics *diagnostics) {
    if (!json_write(out, document, 2)) {
        return diag_no_memory(diagnostics);
    }
    fputc('\n', out);
    return true;
}
