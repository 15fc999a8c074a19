/* Numbers as people and spreadsheets write them:
 * 1,234.5   1.234,5   1 234   (0.5)   1.2E-3   12+50   3 ft   10'-6" */
#include "lib/read/table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/design/design.h"

#include <math.h>
#include <string.h>

/* A cell on its way to the plain form that decimal_scan reads. */
struct rewrite {
    const char *rest;
    char plain[400];
    size_t length;
    bool grouped, is_station;
};

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) {
        count++;
    }
    return count;
}

static void put(struct rewrite *cell, char character) {
    if (cell->length < sizeof cell->plain) {
        cell->plain[cell->length++] = character;
    }
}

static size_t copy_digits(struct rewrite *cell) {
    size_t count = 0;
    for (; g_ascii_isdigit(*cell->rest); count++) {
        put(cell, *cell->rest++);
    }
    return count;
}

static int minus_length(const char *text) {
    static const char *const signs[] = {"-", "\u2212", "\u2013"};
    return starts_with_any(text, signs, COUNT_OF(signs));
}

static int separator_length(const char *text, int mark) {
    static const char *const separators[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    if (*text == (mark == MARK_COMMA ? '.' : ',')) {
        return 1;
    }
    return *text ? starts_with_any(text, separators, COUNT_OF(separators)) : 0;
}

/* Groups are of three digits. In India, those before the last are of two. */
static bool copy_whole_part(struct rewrite *cell, int mark) {
    bool may_group = *cell->rest != '0';
    size_t group = copy_digits(cell);
    may_group = may_group && group >= 1 && group <= 3;
    for (int length; may_group && (length = separator_length(cell->rest, mark));) {
        size_t next = count_digits(cell->rest + length);
        if (next != 2 && next != 3) {
            break;
        }
        cell->rest += length;
        group = copy_digits(cell);
        cell->grouped = true;
    }
    return !cell->grouped || group == 3;
}

/* 12+50 counts hundreds and 1+250 thousands, so either is its digits run together. */
static void copy_station_part(struct rewrite *cell) {
    size_t digits = *cell->rest == '+' ? count_digits(cell->rest + 1) : 0;
    cell->is_station = digits == 2 || digits == 3;
    if (cell->is_station) {
        cell->rest++;
        copy_digits(cell);
    }
}

static void copy_exponent(struct rewrite *cell) {
    if (!*cell->rest || !strchr("eEdD", *cell->rest)) {
        return;
    }
    int minus = minus_length(cell->rest + 1);
    const char *digits = cell->rest + 1 + (minus ? minus : cell->rest[1] == '+');
    if (g_ascii_isdigit(*digits)) {
        put(cell, 'e');
        put(cell, minus ? '-' : '+');
        cell->rest = digits;
        copy_digits(cell);
    }
}

static bool copy_number(struct rewrite *cell, int mark) {
    bool bracketed = *cell->rest == '('; /* an accountant's minus */
    int minus = bracketed ? 1 : minus_length(cell->rest);
    put(cell, minus ? '-' : '+');
    cell->rest += minus ? minus : *cell->rest == '+';
    if (!copy_whole_part(cell, mark)) {
        return false;
    }
    if (cell->length > 1) {
        copy_station_part(cell);
    }
    if (*cell->rest == '.'
            ? mark != MARK_COMMA
            : *cell->rest == ',' && mark == MARK_COMMA && g_ascii_isdigit(cell->rest[1])) {
        cell->rest++;
        put(cell, '.');
        copy_digits(cell);
    }
    copy_exponent(cell);
    put(cell, '\0');
    if (bracketed && *cell->rest++ != ')') {
        return false;
    }
    return cell->plain[cell->length - 1] == '\0';
}

/* What may follow a number: a unit, then a comment. */
static bool read_suffix(const char *text, const struct unit **unit) {
    char suffix[16];
    size_t length = strcspn(text, "#");
    if (length >= sizeof suffix || (text[length] && (length == 0 || text[length - 1] != ' '))) {
        return false;
    }
    memcpy(suffix, text, length);
    suffix[length] = '\0';
    const char *name = trimmed(suffix);
    *unit = unit_named(name);
    return *unit || !*name;
}

/* 10'-6" or 5 1/2 in */
static bool read_feet_and_inches(const char *cell, int mark, struct cell_number *number) {
    if (!cell_starts_as_number(cell) || (mark == MARK_COMMA && strchr(cell, '.')) ||
        !strpbrk(cell, "'\"fFiI\xe2") || !length_parse(cell, &number->metres)) {
        return false;
    }
    number->own_unit = unit_foot;
    number->written =
        decimal_from_double(decimal_to_double(number->metres) / unit_in_metres(unit_foot));
    return true;
}

bool cell_read(const char *cell, int mark, const struct unit *unit, struct cell_number *number) {
    struct rewrite rewrite;
    rewrite.rest = cell + (*cell == '\''); /* a spreadsheet's sign for "keep as typed" */
    rewrite.length = 0;
    rewrite.grouped = rewrite.is_station = false;
    *number = (struct cell_number){.own_unit = NULL};
    if (!copy_number(&rewrite, mark) ||
        (*rewrite.rest && !read_suffix(rewrite.rest, &number->own_unit))) {
        return read_feet_and_inches(cell, mark, number);
    }
    unit = number->own_unit ? number->own_unit : unit;
    /* Under "Chainage (km)", 1+250 is a kilometre and 250 metres. */
    if (rewrite.is_station && unit_in_metres(unit) > 1) {
        unit = unit->is_imperial ? unit_foot : unit_metre;
    }
    if (!decimal_scan(rewrite.plain, unit_metre, &number->written)) {
        return false;
    }
    number->grouped = rewrite.grouped;
    number->metres = number->written;
    return unit == unit_metre || decimal_scan(rewrite.plain, unit, &number->metres);
}

enum cell_style cell_style(const char *cell) {
    struct cell_number by_point;
    struct cell_number by_comma;
    bool point = cell_read(cell, MARK_POINT, unit_metre, &by_point);
    bool comma = cell_read(cell, MARK_COMMA, unit_metre, &by_comma);
    if (!point || !comma) {
        return point ? CELL_POINT : comma ? CELL_COMMA : CELL_TEXT;
    }
    if (by_point.grouped == by_comma.grouped) {
        return CELL_PLAIN;
    }
    return by_point.grouped ? CELL_MAYBE_COMMA : CELL_MAYBE_POINT;
}

bool cell_is_number(const char *cell) {
    struct cell_number number;
    return cell_read(cell, MARK_POINT, unit_metre, &number) ||
           cell_read(cell, MARK_COMMA, unit_metre, &number);
}

bool cell_read_slope(const char *cell, double *slope) {
    size_t hours = count_digits(cell);
    bool is_time =
        cell[hours] == ':' && count_digits(cell + hours + 1) == 2 && !starts_with(cell, "1:");
    char text[40];
    g_strlcpy(text, cell, sizeof text);
    return cell_starts_as_number(cell) && !is_time && !strchr(cell, '/') &&
           grade_parse(g_strdelimit(text, ",", '.'), slope);
}

bool cell_is_value(const char *cell) {
    double slope = 0;
    return cell_is_number(cell) || cell_read_slope(cell, &slope);
}

bool cell_is_missing(const char *cell) {
    if (cell_starts_as_number(cell)) {
        const double huge = 1e19; /* such as the largest float, which stands for "no data" */
        return strpbrk(cell, "eE") && fabs(g_ascii_strtod(cell, NULL)) >= huge;
    }
    return !cell[strspn(cell, "-*?._/ ")] ||
           is_one_of(cell, "nan -nan na n/a n.a. nd n.d. null none nil nodata missing void \u2013 "
                           "\u2014 inf -inf #n/a #value! #div/0! #ref! #num! #name? #null!");
}

bool cell_starts_as_number(const char *cell) {
    if (g_ascii_isdigit(*cell)) {
        return true; /* nearly every cell, so first */
    }
    cell += minus_length(cell);
    return g_ascii_isdigit(cell[strspn(cell, "+.,")]);
}

bool cell_is_word(const char *cell) {
    return !cell_starts_as_number(cell) && !cell_is_number(cell) && !cell_is_missing(cell);
}
