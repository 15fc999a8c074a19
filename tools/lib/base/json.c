#include "lib/base/json.h"

#include "lib/base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Jansson's numbers are doubles, which forget how many decimals they had. So a decimal travels as a
 * string behind a control character, which json_text lets no other string hold, and json_write
 * takes its quotes off. */
#define MARK "\x01"
#define MARK_AS_DUMPED "\"\\u0001"

json_t *json_decimal(const char *text) {
    bool is_minus_zero = *text == '-' && !text[strspn(text, "-0.")];
    return *text ? json_sprintf(MARK "%s", text + is_minus_zero) : json_null();
}

const char *json_decimal_text(const json_t *value) {
    const char *text = json_string_value(value);
    return text && starts_with(text, MARK) ? text + strlen(MARK) : NULL;
}

json_t *json_rounded(double value, int decimals) {
    char text[DBL_MAX_10_EXP + 32] = "";
    if (isfinite(value)) {
        snprintf(text, sizeof text, "%.*f", decimals, value);
    }
    return json_decimal(text);
}

json_t *json_text(const char *text) {
    g_autofree char *copy = g_strdup(text);
    return copy ? json_string(text_make_printable(copy)) : json_null();
}

json_t *json_warnings(const struct diagnostics *notes) {
    json_t *warnings = json_array();
    for (size_t i = 0; i < notes->note_count; i++) {
        if (note_of(notes, i).is_warning) {
            json_array_append_new(warnings, json_text(note_of(notes, i).text));
        }
    }
    return warnings;
}

bool json_write(FILE *out, json_t *value, unsigned indent) {
    char *text =
        json_dumps(value, JSON_INDENT(indent) | JSON_REAL_PRECISION(DBL_DIG) | JSON_ENCODE_ANY);
    json_decref(value);
    if (!text) {
        return false;
    }
    const char *rest = text;
    for (const char *mark; (mark = strstr(rest, MARK_AS_DUMPED));) {
        const char *digits = mark + strlen(MARK_AS_DUMPED);
        size_t length = strcspn(digits, "\"");
        fwrite(rest, 1, (size_t)(mark - rest), out);
        fwrite(digits, 1, length, out);
        rest = digits + length + 1;
    }
    fputs(rest, out);
    free(text);
    return true;
}
