#include "lib/base/diagnostics.h"

#include "lib/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *setting_prefix = "";

void diag_spell_settings(const char *prefix) {
    setting_prefix = prefix;
}

/* Done to the format, so that braces in a user's text are left alone. */
static void spell_settings(const char *format, char *spelt, size_t size) {
    *spelt = '\0';
    while (*format) {
        int name = *format == '{' ? (int)strspn(format + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;
        if (name && format[name + 1] == '}') {
            text_append(spelt, size, "%s%.*s", setting_prefix, name, format + 1);
            format += name + 2;
        } else {
            int length = 1 + (int)strcspn(format + 1, "{");
            text_append(spelt, size, "%.*s", length, format);
            format += length;
        }
    }
}

static void keep_note(struct diagnostics *diagnostics, bool is_warning, const char *text) {
    size_t place = diagnostics->note_count;
    for (size_t i = 0; i < diagnostics->note_count; i++) {
        const struct note *old = &diagnostics->notes[i];
        if (strcmp(old->text, text) == 0) {
            return;
        }
        if (diagnostics->note_count == DIAGNOSTICS_MAX_NOTES && is_warning && !old->is_warning) {
            place = i;
        }
    }
    if (place < DIAGNOSTICS_MAX_NOTES) {
        struct note *note = &diagnostics->notes[place];
        note->is_warning = is_warning;
        text_copy_printable(note->text, sizeof note->text, text);
        diagnostics->note_count += place == diagnostics->note_count;
    }
}

void diag_add(struct diagnostics *diagnostics, enum severity severity, const char *file,
              size_t line, const char *format, ...) {
    char text[sizeof diagnostics->error] = "";
    if (file) {
        text_append(text, sizeof text, "%.500s", file);
        if (line) {
            text_append(text, sizeof text, ", line %zu", line);
        }
        text_append(text, sizeof text, ": ");
    }
    char spelt[sizeof text];
    spell_settings(format, spelt, sizeof spelt);
    va_list arguments;
    va_start(arguments, format);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* it was checked as the caller wrote it */
    vsnprintf(text + strlen(text), sizeof text - strlen(text), spelt, arguments);
#pragma GCC diagnostic pop
    va_end(arguments);
    text_make_printable(text);
    if (severity != SEVERITY_ERROR) {
        keep_note(diagnostics, severity == SEVERITY_WARNING, text);
    } else if (!*diagnostics->error) {
        memcpy(diagnostics->error, text, sizeof text);
    }
}
