#include "lib/base/diagnostics.h"

#include "lib/base/text.h"

#include <stdlib.h>

/* ---- Notes and the error ---- */

/* Where a note starts; or for the index after the last, how much room they take. */
static size_t note_start(const struct diagnostics *diagnostics, size_t index) {
    size_t start = 0;
    while (index-- > 0) {
        start += strlen(diagnostics->note_texts + start) + 1;
    }
    return start;
}

struct note note_of(const struct diagnostics *diagnostics, size_t index) {
    return (struct note){diagnostics->is_warning[index],
                         diagnostics->note_texts + note_start(diagnostics, index)};
}

static void keep_note(struct diagnostics *diagnostics, struct note note) {
    for (size_t i = 0; i < diagnostics->note_count; i++) {
        if (strcmp(note_of(diagnostics, i).text, note.text) == 0) {
            return;
        }
    }
    size_t share = note.is_warning ? 1 : 2;
    size_t start = note_start(diagnostics, diagnostics->note_count);
    if (diagnostics->note_count < DIAGNOSTICS_MAX_NOTES / share &&
        start + strlen(note.text) < sizeof diagnostics->note_texts / share) {
        memcpy(diagnostics->note_texts + start, note.text, strlen(note.text) + 1);
        diagnostics->is_warning[diagnostics->note_count++] = note.is_warning;
    }
}

/* Done to the format, so that braces in a user's text are left alone. */
static char *with_settings_spelt(const char *format) {
    GString *spelt = g_string_new(NULL);
    for (; *format; format++) {
        int name = *format == '{' ? (int)strspn(format + 1, G_CSET_a_2_z "-") : 0;
        if (name && format[name + 1] == '}') {
            g_string_append_printf(spelt, "--%.*s", name, format + 1);
            format += name + 1;
        } else {
            g_string_append_c(spelt, *format);
        }
    }
    return g_string_free(spelt, false);
}

void diag_add(struct diagnostics *diagnostics, enum severity severity, const char *file,
              size_t line, const char *format, ...) {
    char text[sizeof diagnostics->error] = "";
    if (file) {
        text_append(text, sizeof text, line ? "%.500s, line %zu: " : "%.500s: ", file, line);
    }
    g_autofree char *spelt = with_settings_spelt(format);
    va_list arguments;
    va_start(arguments, format);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* it was checked as the caller wrote it */
    vsnprintf(text + strlen(text), sizeof text - strlen(text), spelt, arguments);
#pragma GCC diagnostic pop
    va_end(arguments);
    text_make_printable(text);
    if (severity != SEVERITY_ERROR) {
        keep_note(diagnostics, (struct note){severity == SEVERITY_WARNING, text});
    } else if (!*diagnostics->error) {
        memcpy(diagnostics->error, text, sizeof text);
    }
}

bool diag_rule_out(struct diagnostics *diagnostics, const char *file,
                   const struct possible_fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (faults[i].applies) {
            return diag_fail_at(diagnostics, file, 0, "%s", faults[i].text);
        }
    }
    return true;
}

void diag_keep_notes(struct diagnostics *diagnostics, const struct diagnostics *from) {
    for (size_t i = 0; i < from->note_count; i++) {
        keep_note(diagnostics, note_of(from, i));
    }
    diag_keep_inputs(diagnostics, from);
}

/* ---- Inputs ---- */

bool diag_has_input(const struct diagnostics *diagnostics, const struct stat *file) {
    bool found = false;
    for (size_t i = 0; i < diagnostics->input_count; i++) {
        found |= diagnostics->inputs[i].device == file->st_dev &&
                 diagnostics->inputs[i].inode == file->st_ino;
    }
    return found;
}

void diag_add_input(struct diagnostics *diagnostics, const struct stat *file) {
    if (!diag_has_input(diagnostics, file) && diagnostics->input_count < DIAGNOSTICS_MAX_INPUTS) {
        diagnostics->inputs[diagnostics->input_count].device = file->st_dev;
        diagnostics->inputs[diagnostics->input_count++].inode = file->st_ino;
    }
}

void diag_keep_inputs(struct diagnostics *diagnostics, const struct diagnostics *from) {
    for (size_t i = 0; i < from->input_count; i++) {
        diag_add_input(diagnostics, &(struct stat){.st_dev = from->inputs[i].device,
                                                   .st_ino = from->inputs[i].inode});
    }
}

/* ---- Progress and memory ---- */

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
    trundle_context *context = g_new0(trundle_context, 1);
    context->progress = progress;
    context->user = user;
    return context;
}

void trundle_context_free(trundle_context *context) {
    g_free(context);
}

const char *trundle_context_error(const trundle_context *context) {
    return context->error;
}

const char *trundle_context_note(const trundle_context *context, size_t index, bool *is_warning) {
    *is_warning = index < context->note_count && context->is_warning[index];
    return index < context->note_count ? note_of(context, index).text : NULL;
}
