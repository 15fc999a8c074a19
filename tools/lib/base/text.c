#include "lib/base/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#define NO_BREAK_SPACE "\u00a0"

bool is_one_of(const char *word, const char *list) {
    size_t length = strlen(word);
    while (*list) {
        size_t listed = strcspn(list, " ");
        if (listed == length && strncasecmp(word, list, length) == 0) {
            return true;
        }
        list += listed + (list[listed] == ' ');
    }
    return false;
}

int starts_with(const char *text, const char *prefix) {
    int length = 0;
    for (; prefix[length]; length++) {
        if (text[length] != prefix[length]) {
            return 0;
        }
    }
    return length;
}

static int blank_length(const char *text) {
    return *text == ' ' || *text == '\t' || *text == '\n' ? 1 : starts_with(text, NO_BREAK_SPACE);
}

char *trimmed(char *text) {
    while (blank_length(text)) {
        text += blank_length(text);
    }
    char *end = text;
    for (char *next = text; *next;) {
        int blank = blank_length(next);
        next += blank ? blank : 1;
        if (!blank) {
            end = next;
        }
    }
    *end = '\0';
    return text;
}

int starts_with_any(const char *text, const char *const *prefixes, size_t count) {
    int length = 0;
    for (size_t i = 0; i < count && !length; i++) {
        length = starts_with(text, prefixes[i]);
    }
    return length;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

int path_stem_length(const char *path) {
    const char *dot = strrchr(path, '.');
    return (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
}

void text_append(char *buffer, size_t size, const char *format, ...) {
    size_t length = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + length, size - length, format, arguments);
    va_end(arguments);
}

/* Not an error, a control, a line separator, a change of direction, or forbidden in XML. */
static bool is_printable(UChar32 code) {
    return code >= ' ' && !(code >= 0x7f && code <= 0x9f) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069) && !U_IS_UNICODE_NONCHAR(code);
}

char *text_make_printable(char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = strlen(text);
    char *out = text;
    for (size_t next = 0; next < length;) {
        size_t start = next;
        UChar32 code = 0;
        U8_NEXT(bytes, next, length, code);
        if (is_printable(code)) {
            memmove(out, text + start, next - start);
            out += next - start;
        } else {
            *out++ = code >= '\t' && code <= '\r' ? ' ' : '?';
        }
    }
    *out = '\0';
    return text;
}

void text_copy_printable(char *buffer, size_t size, const char *text) {
    snprintf(buffer, size, "%s", text);
    text_make_printable(buffer);
}

int text_width(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = strlen(text);
    int width = 0;
    for (size_t next = 0; next < length;) {
        UChar32 code = 0;
        U8_NEXT(bytes, next, length, code);
        int32_t kind = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
        if (!(U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK))) {
            width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
        }
    }
    return width;
}

void text_write_csv_cell(FILE *out, const char *text) {
    char cell[4096];
    text_copy_printable(cell, sizeof cell, text);
    const char *quote = strpbrk(cell, ",;\"") ? "\"" : "";
    char first = cell[strspn(cell, " ")];
    fprintf(out, "%s%s", quote, first && strchr("=+-@", first) ? "'" : "");
    for (const char *next = cell; *next; next++) {
        if (*next == '"') {
            fputc('"', out);
        }
        fputc(*next, out);
    }
    fputs(quote, out);
}
