#include "lib/base/text.h"

#include <glib.h>
#include <strings.h>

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

const char *local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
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

/* Not a control, a line separator, a change of direction, or forbidden in XML. */
static bool is_printable(gunichar code) {
    bool is_noncharacter = (code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef);
    return !g_unichar_iscntrl(code) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069) && !is_noncharacter;
}

char *text_make_printable(char *text) {
    char *out = text;
    for (const char *next = text; *next;) {
        gunichar code = g_utf8_get_char_validated(next, -1);
        bool is_valid = g_unichar_validate(code);
        next += is_valid ? g_unichar_to_utf8(code, NULL) : 1;
        if (is_valid && is_printable(code)) {
            out += g_unichar_to_utf8(code, out);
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
    int width = 0;
    for (; *text; text = g_utf8_find_next_char(text, NULL)) {
        gunichar code = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(code) ? 0 : 1 + g_unichar_iswide(code);
    }
    return width;
}

void text_write_csv_cell(FILE *out, const char *text) {
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "\"", "\"\"", 0);
    text = text_make_printable(cell->str);
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    char first = text[strspn(text, " ")];
    fprintf(out, "%s%s%s%s", quote, first && strchr("=+-@", first) ? "'" : "", text, quote);
}
