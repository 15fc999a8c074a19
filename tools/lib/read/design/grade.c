/* Grades as people write them. */
#include "lib/read/design/design.h"

#include "lib/base/array.h"
#include "lib/base/decimal.h"
#include "lib/base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char *past_spaces(const char *text) {
    static const char *const spaces[] = {" ", "\u00a0", "\u202f"};
    for (int length = 0; (length = starts_with_any(text, spaces, COUNT_OF(spaces))) > 0;) {
        text += length;
    }
    return text;
}

/* Returns what follows the number, or NULL. */
static const char *scan(const char *text, double *value) {
    struct decimal number = {0};
    text = past_spaces(text);
    int minus = starts_with(text, "\u2212");
    text = decimal_scan(text + minus, unit_metre, &number);
    *value = (minus ? -1 : 1) * decimal_to_double(number);
    return text ? past_spaces(text) : NULL;
}

/* The letter V or H after a term of a ratio, or 0. */
static int scan_letter(const char **text) {
    int letter = toupper((unsigned char)**text);
    if (letter != 'V' && letter != 'H') {
        return 0;
    }
    *text = past_spaces(*text + 1);
    return letter;
}

static bool parse_ratio(double first, const char *text, double *grade) {
    static const char *const marks[] = {":", "/", "in", "IN", "In"};
    int first_letter = scan_letter(&text);
    int mark = starts_with_any(text, marks, COUNT_OF(marks));
    double second = 0;
    text = mark ? scan(text + mark, &second) : NULL;
    if (!text) {
        return false;
    }
    int second_letter = scan_letter(&text);
    bool is_plain =
        !first_letter && !second_letter && (fabs(first) == 1 || fabs(first) <= fabs(second));
    bool is_lettered = first_letter && second_letter && first_letter != second_letter;
    *grade = first_letter == 'H' ? second / first : first / second;
    return !*text && (is_plain || is_lettered) && isfinite(*grade) && !(first < 0 && second < 0);
}

bool grade_parse(const char *text, double *grade) {
    double number = 0;
    const char *rest = is_one_of(text, "level flat") ? "" : scan(text, &number);
    if (!rest) {
        return false;
    }
    if (is_one_of(rest, "deg degrees \u00b0")) {
        *grade = tan(number * M_PI / 180);
        return fabs(number) < 90;
    }
    if (is_one_of(rest, "% percent \u2030")) {
        *grade = number / (strcmp(rest, "\u2030") == 0 ? 1000 : 100);
        return true;
    }
    *grade = 0;
    return *rest ? parse_ratio(number, rest, grade) : number == 0;
}
