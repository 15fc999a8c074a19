#include "options/shared.h"

#include "lib/base/text.h"
#include "options/progress.h"

#include <string.h>

enum { MAX_ROWS = 160, MAX_GROUPS = 16 };

/* The settings that a command takes, as groups of options. Start from zero. */
struct shared_options {
    struct option_spec rows[MAX_ROWS];
    struct option_group groups[MAX_GROUPS];
    size_t row_count, group_count;
};

static bool option_setting(const struct option_spec *option, const char *text) {
    struct diagnostics diagnostics = {.note_count = 0};
    return print_diagnostics(
        &diagnostics, trundle_settings_set(&diagnostics, option->target, option->name, text));
}

static bool is_listed(const struct shared_options *shared, const char *name) {
    for (size_t i = 0; i < shared->row_count; i++) {
        if (shared->rows[i].name && strcmp(shared->rows[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void list_settings(struct shared_options *shared, struct request *request) {
    const char *title = NULL;
    const struct setting *setting = NULL;
    for (size_t i = 0; (setting = setting_at(i)) && shared->row_count + 3 < MAX_ROWS; i++) {
        if (!setting->name) {
            title = setting->help;
        } else if ((setting->purposes & request->purposes) && !is_listed(shared, setting->name)) {
            if (title) {
                shared->row_count++; /* an empty row ends the group before */
                shared->groups[shared->group_count++] =
                    (struct option_group){title, &shared->rows[shared->row_count]};
                title = NULL;
            }
            shared->rows[shared->row_count++] = (struct option_spec){
                setting->name, setting->value, setting->help, option_setting, request};
        }
    }
}

static bool has_file_to_describe(const struct request *request, const struct command *command) {
    const struct read_options *format = &request->format;
    return request->profile || request_has_surface(request) ||
           (command->operands && command->operands->count) ||
           !(format->columns || format->units[0] || format->decimal_mark || format->first_row ||
             format->skip_missing || format->as || format->start_level.given || request->ends) ||
           fail("--units, --columns, --as, --start-level, --decimal, --rows, --skip-missing and "
                "--ends describe a --profile, and there is none");
}

bool request_parse(struct request *request, const struct command *command, int argc, char **argv) {
    struct shared_options shared = {.row_count = 0};
    request->purposes =
        TRUNDLE_FOR_SITE | TRUNDLE_FOR_RIG | TRUNDLE_FOR_POSITIONS | command->purposes;
    list_settings(&shared, request);
    char repeatable[128] = "wave trailer point ";
    text_append(repeatable, sizeof repeatable, "%s",
                command->repeatable ? command->repeatable : "");
    struct command whole = *command;
    whole.repeatable = repeatable;
    struct diagnostics diagnostics = {.note_count = 0};
    return options_parse(&whole, shared.groups, argc, argv) &&
           print_diagnostics(&diagnostics, request_agrees(request, &diagnostics)) &&
           has_file_to_describe(request, command);
}

bool job_open(struct job *job, const struct request *request) {
    struct diagnostics diagnostics = {.note_count = 0};
    return print_diagnostics(&diagnostics, job_load(job, request, &diagnostics));
}

bool job_refuse_position(const struct job *job, trundle_q48 position, trundle_status status) {
    struct diagnostics diagnostics = {.note_count = 0};
    return print_diagnostics(&diagnostics,
                             job_explain_position(job, position, status, &diagnostics));
}

/* ---- Through the host library's handles ---- */

static bool show_progress(void *opened, double share) {
    const char *doing = ((const struct opened *)opened)->doing;
    if (doing) {
        progress_show(doing, (uint64_t)(1000 * share), 1000);
    }
    return true;
}

trundle_context *opened_context(struct opened *opened) {
    opened->context.progress = show_progress;
    opened->context.user = opened;
    return &opened->context;
}

bool request_open(struct opened *opened, const struct request *request) {
    opened->rig = trundle_rig_open(opened_context(opened), request);
    opened->site = opened->rig ? trundle_site_open(&opened->context, request) : NULL;
    return print_context(opened, opened->site != NULL);
}

void request_close(struct opened *opened) {
    trundle_site_free(opened->site);
    trundle_rig_free(opened->rig);
}

bool print_context(struct opened *opened, bool succeeded) {
    trundle_context *context = &opened->context;
    size_t kept = 0;
    for (size_t i = 0; i < context->note_count; i++) {
        context->notes[kept] = context->notes[i];
        kept += !(succeeded && opened->hides_warnings && context->notes[i].is_warning);
    }
    context->note_count = kept;
    progress_end();
    return print_diagnostics(context, succeeded);
}
