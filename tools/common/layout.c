#include "common/layout.h"

#include "common/cell.h"
#include "common/study.h"
#include "lib/base/text.h"
#include "lib/options/message.h"

#include <stdlib.h>
#include <string.h>

static bool split_columns_option(struct study *study) {
    const char *text = study->format->columns;
    while (text && study->asked_count < LAYOUT_MAX_COLUMNS) {
        size_t length = strcspn(text, ",");
        char *part = study->asked[study->asked_count++];
        snprintf(part, sizeof study->asked[0], "%.*s", (int)length, text);
        const char *name = trimmed(part);
        memmove(part, name, strlen(name) + 1);
        text = text[length] ? text + length + 1 : NULL;
    }
    return (!text && study->asked_count != 1) ||
           fail("--columns: expected two or three names or numbers, such as 2,3, not '%s'",
                study->format->columns);
}

/* A first row with a gap or a slip in it is still data, to be refused, and not a title. */
static bool may_be_data(const struct row *row, const struct layout *layout, bool under_header) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const char *cell = row_cell(row, layout->columns[i]);
        numbers += cell_is_number(cell);
        words += cell_is_word(cell);
    }
    bool starts_a_pair = row->count == 2 && cell_is_number(row->cells[0]);
    return !row->is_comment && numbers && (under_header || starts_a_pair || !words);
}

/* A title with numbers in it may be the first point, mistyped. */
static bool check_title(const struct study *study, const struct row *row) {
    size_t numbers = row_count_numbers(row);
    bool same_width = row->count == study_first_data(study)->count;
    if ((same_width || numbers >= 2) && cell_style(row->cells[row->count - 1]) > CELL_PLAIN) {
        return fail_at(
            study->file, row->line,
            "'%.40s' is not a number; mend it, or if this line is a title, start it with #",
            row->cells[0]);
    }
    if (same_width && numbers) {
        note_at(study->file, row->line, "taking this line for a title, not for data");
    }
    return true;
}

static bool find_first_row(const struct study *study, struct layout *layout) {
    for (size_t i = study->preamble; i < study->table->sample_count; i++) {
        const struct row *row = study->table->sample[i];
        layout->first_row = i;
        if (may_be_data(row, layout, study->header != NULL)) {
            return true;
        }
        if (!row->is_comment && !check_title(study, row)) {
            return false;
        }
    }
    return fail_at(study->file, study_first_data(study)->line,
                   "the chosen columns hold no numbers; choose others with --columns");
}

/* Whether no comma in the row can be part of a number, as it might be in 1,234.5 or 2,5. */
static bool has_whole_cells(const struct row *row) {
    for (size_t i = 1; i < row->count; i++) {
        if (strspn(row->cells[i], "0123456789") == 3 &&
            cell_style(row->cells[i - 1]) == CELL_PLAIN) {
            return false;
        }
    }
    return strchr(row->text, '.') != NULL;
}

static bool study_table(struct study *study, struct layout *layout) {
    const struct table *table = study->table;
    if (!study_find_header(study) || !study_find_columns(study, layout) ||
        !find_first_row(study, layout)) {
        return false;
    }
    for (size_t i = 0; study->header && i < study->data; i++) {
        if (table->sample[i]->line == study->header->line) {
            layout->header = table->sample[i];
        }
    }
    bool may_be_wider =
        !study->header || study->asked_count || has_whole_cells(study_first_data(study));
    layout->width = may_be_wider ? study_width(study) : study->header->count + study->unnamed;
    return study_find_units(study, layout);
}

bool layout_find(const struct table *table, const struct profile_format *format,
                 struct layout *layout) {
    struct study study = {.table = table, .format = format, .file = text_file_name(table->file)};
    *layout = (struct layout){.count = 0};
    bool found = split_columns_option(&study) && study_table(&study, layout);
    free(study.regrouped);
    return found;
}
