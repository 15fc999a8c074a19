#include "lib/base/quantity.h"

#include "lib/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static const char *past_spaces(const char *text) {
    return text + strspn(text, " ");
}

/* ---- Lengths ---- */

/* "3/4", to be added to the whole number before it. */
static const char *scan_fraction(const char *text, struct decimal *value) {
    char *end = NULL;
    unsigned long above = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0;
    if (!above || *end != '/' || !isdigit((unsigned char)end[1])) {
        return NULL;
    }
    unsigned long below = strtoul(end + 1, &end, 10);
    if (above >= below || below > 64 || (below & (below - 1))) {
        return NULL;
    }
    *value = decimal_from_wide((trundle_q48)(above * Q16_ONE / below));
    return end;
}

/* A number with no sign, and the unit after it, which is left alone if none is written. */
static const char *scan_term(const char *text, const struct unit **unit, struct decimal *metres) {
    struct decimal count = {0, 0};
    struct decimal fraction = {0, 0};
    const char *end = scan_fraction(text, &fraction);
    /* This only finds the number's end, and the smallest unit lets the largest through. */
    if (!end && !strchr("+-", *text) && (end = decimal_scan(text, unit_named("mm"), metres))) {
        const char *further = *end && strchr(" -", *end) ? scan_fraction(end + 1, &fraction) : NULL;
        end = further && decimal_scan(text, unit_metre, &count) ? further : end;
    }
    if (!end) {
        return NULL;
    }
    end = past_spaces(end);
    char name[16];
    size_t length = strcspn(end, DIGITS " -.");
    if (length) {
        snprintf(name, sizeof name, "%.*s", (int)length, end);
        *unit = unit_named(name);
        end += length + (end[length] == '.' && !isdigit((unsigned char)end[length + 1]));
    }
    if (!*unit || (fraction.fraction && *unit != unit_inch)) {
        return NULL;
    }
    bool fits = fraction.fraction ? decimal_in_metres(decimal_add(count, fraction), *unit, metres)
                                  : decimal_scan(text, *unit, metres) != NULL;
    return fits ? past_spaces(end) : NULL;
}

bool length_parse(const char *text, struct decimal *metres) {
    text = past_spaces(text);
    bool is_negative = *text == '-';
    const struct unit *unit = unit_metre;
    const char *end = scan_term(text + (is_negative || *text == '+'), &unit, metres);
    if (end && *end && unit == unit_foot) {
        struct decimal inches = {0, 0};
        unit = unit_inch;
        end = scan_term(past_spaces(end + (*end == '-')), &unit, &inches);
        if (unit != unit_inch || decimal_to_double(inches) >= unit_in_metres(unit_foot)) {
            return false;
        }
        *metres = decimal_add(*metres, inches);
    }
    if (end && is_negative) {
        *metres = decimal_negated(*metres);
    }
    return end && !*end;
}

/* 12+50 counts hundreds and 1+250 thousands, so either is its digits run together. */
bool station_parse(const char *text, struct given_length *station) {
    text = past_spaces(text);
    size_t whole = strspn(text, "-" DIGITS);
    size_t digits = whole && text[whole] == '+' ? strspn(text + whole + 1, DIGITS) : 0;
    char joined[128];
    *station = (struct given_length){.given = false};
    if ((digits == 2 || digits == 3) && strlen(text) < sizeof joined) {
        snprintf(joined, sizeof joined, "%.*s%s", (int)whole, text, text + whole + 1);
        text = joined;
        station->awaits_unit = !text[strspn(text, "-. " DIGITS)];
    }
    station->given = length_parse(text, &station->metres);
    return station->given;
}

struct given_length station_in(struct given_length station, const struct unit *unit) {
    /* 1+250 is a kilometre and 250 metres, and 12+50 is in feet, whatever else the file counts. */
    if (station.awaits_unit && unit->is_imperial) {
        bool is_foot = fabs(unit_in_metres(unit) - unit_in_metres(unit_foot)) < 1e-3;
        decimal_in_metres(station.metres, is_foot ? unit : unit_foot, &station.metres);
    }
    station.awaits_unit = false;
    return station;
}

/* ---- Numbers and angles ---- */

static const char *scan_number(const char *text, struct decimal *value) {
    text = past_spaces(text);
    const char *end = decimal_scan(text, unit_metre, value);
    const char *pi = end ? end + strspn(end, " *") : text + (*text == '-' || *text == '+');
    int pi_length = strncasecmp(pi, "pi", 2) == 0 ? 2 : starts_with(pi, "\u03c0");
    if (!pi_length && (!end || *end != '/')) {
        return end;
    }
    double number = end ? decimal_to_double(*value) : *text == '-' ? -1 : 1;
    if (pi_length) {
        number *= M_PI;
        end = pi + pi_length;
    }
    if (*end == '/' && (end = decimal_scan(end + 1, unit_metre, value))) {
        number /= decimal_to_double(*value);
    }
    if (!(fabs(number) < (double)DECIMAL_LIMIT)) {
        return NULL;
    }
    *value = decimal_from_double(number);
    return end;
}

bool number_parse(const char *text, struct decimal *value) {
    const char *end = scan_number(text, value);
    return end && !*past_spaces(end);
}

bool angle_parse(const char *text, double *radians) {
    struct decimal value;
    const char *end = scan_number(text, &value);
    if (!end) {
        return false;
    }
    end = past_spaces(end);
    *radians = decimal_to_double(value);
    if (is_one_of(end, "deg degree degrees \u00b0")) {
        *radians *= M_PI / 180;
        return true;
    }
    const double rounded_turn = 6.2832;
    return *end ? is_one_of(end, "rad radian radians") : fabs(*radians) <= rounded_turn;
}
