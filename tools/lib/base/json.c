#include "lib/base/json.h"

#include "lib/base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_decimal(const char *text) {
    return *text ? json_real(strtod(text, NULL) + 0.0) : json_null(); /* -0 + 0 is 0 */
}

json_t *json_rounded(double value, int decimals) {
    char text[DBL_MAX_10_EXP + 32] = "";
    if (isfinite(value)) {
        snprintf(text, sizeof text, "%.*f", decimals, value);
    }
    return json_decimal(text);
}

json_t *json_text(const char *text) {
    if (!text) {
        return json_null();
    }
    char *copy = strdup(text);
    json_t *value = copy ? json_string(text_make_printable(copy)) : NULL;
    free(copy);
    return value;
}

bool json_write(FILE *out, json_t *value, unsigned indent) {
    size_t flags = JSON_INDENT(indent) | JSON_REAL_PRECISION(DBL_DIG) | JSON_ENCODE_ANY;
    bool written = value && (json_dumpf(value, out, flags) == 0 || ferror(out));
    json_decref(value);
    return written;
}
