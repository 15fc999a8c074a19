#include "lib/base/diagnostics.h"

#include "lib/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Done to the format, so that braces in a user's text are left alone. */
static void spell_settings(const char *format, char *spelt, size_t size) {
    *spelt = '\0';
    while (*format) {
        int name = *format == '{' ? (int)strspn(format + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;
        if (name && format[name + 1] == '}') {
            text_append(spelt, size, "--%.*s", name, format + 1);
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

void diag_keep_notes(struct diagnostics *diagnostics, const struct diagnostics *from) {
    for (size_t i = 0; i < from->note_count; i++) {
        keep_note(diagnostics, from->notes[i].is_warning, from->notes[i].text);
    }
}

bool diag_progress(struct diagnostics *diagnostics, double share) {
    return !diagnostics->progress || diagnostics->progress(diagnostics->user, share) ||
           diag_fail(diagnostics, "cancelled");
}

void *diag_allocate(struct diagnostics *diagnostics, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        (void)diag_no_memory(diagnostics);
    }
    return memory;
}

/* ---- As a handle ---- */

trundle_context *trundle_context_new(trundle_on_progress *progress, void *user) {
    trundle_context *context = calloc(1, sizeof *context);
    if (context) {
        context->progress = progress;
        context->user = user;
    }
    return context;
}

void trundle_context_free(trundle_context *context) {
    free(context);
}

const char *trundle_context_error(const trundle_context *context) {
    return context->error;
}

const char *trundle_context_note(const trundle_context *context, size_t index, bool *is_warning) {
    *is_warning = index < context->note_count && context->notes[index].is_warning;
    return index < context->note_count ? context->notes[index].text : NULL;
}
