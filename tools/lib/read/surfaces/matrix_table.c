#include "lib/read/surfaces/matrix_table.h"

#include "lib/base/array.h"

#include <stdlib.h>

/* Whether the sample's numbers from (row, column) on, in steps of (down, across), go up or down by
 * the same amount each time. */
static bool counts_evenly(const struct table *table, size_t row, size_t column, size_t down,
                          size_t across, double *step) {
    double last = 0;
    size_t count = 0;
    for (; row < table_sample_size(table) && column < table->width; row += down, column += across) {
        double value = table_sample_number(table, row, column);
        if (isnan(value) || (count > 1 && fabs(value - last - *step) > 1e-6)) {
            return false;
        }
        *step = value - last;
        last = value;
        count++;
    }
    return count > 3 && *step != 0;
}

/* A spreadsheet or a data frame may number the rows or the columns, or give their coordinates. Such
 * labels count evenly where the heights beside them do not, or leave the corner empty. */
static bool has_labels(const struct table *table, size_t down, size_t across) {
    double step = 0;
    double beside = 0;
    if (!counts_evenly(table, down, across, down, across, &step)) {
        return false;
    }
    if (!*table_sample_text(table, 0, 0)) {
        return true;
    }
    return step == 1 && !(counts_evenly(table, 1, 1, down, across, &beside) && beside != 0);
}

static bool read_rows(struct table *table, struct field *fields, struct surface *surface) {
    size_t count = 0;
    size_t capacity = 0;
    while (table_next(table)) {
        if (count + table->width > TRUNDLE_MAX_MAP_NODES) {
            return table_fail(table, "a surface has at most %d nodes", TRUNDLE_MAX_MAP_NODES);
        }
        if (!ARRAY_RESERVE(surface->heights, capacity, count + table->width)) {
            return diag_no_memory(table->diagnostics);
        }
        if (!*fields[table->width - 1].text && !table->options->skip_missing) {
            return table_fail(table,
                              "the row has fewer than %zu heights; write NaN for each that is "
                              "missing, or take those at its end as gaps with {skip-missing}",
                              table->width);
        }
        for (const struct field *field = fields; field < fields + table->width; field++) {
            double level = decimal_to_double(field->value) / unit_in_metres(surface->units[1]);
            if (!surface_round_level(surface, field->is_present ? level : NAN, table->options,
                                     &surface->heights[count++], table->diagnostics)) {
                return false;
            }
        }
    }
    size_t rows = count / table->width;
    return !table->failed &&
           surface_size_grid(surface, (double)table->width, (double)rows, table->diagnostics);
}

bool matrix_table_read(struct table *table, struct surface *surface) {
    if (!table->options->first_row && (has_labels(table, 0, 1) || has_labels(table, 1, 0))) {
        return table_fail(table,
                          "its first row or column counts evenly, like labels or coordinates; "
                          "delete them, or if they are heights, give {rows} 1-");
    }
    struct field *fields = calloc(table->width, sizeof *fields);
    if (!fields) {
        return diag_no_memory(table->diagnostics);
    }
    for (size_t i = 0; i < table->width; i++) {
        fields[i] = (struct field){
            .what = "height", .kind = FIELD_VERTICAL, .column = i, .is_optional = true};
    }
    surface->form = "a matrix of heights";
    bool read = table_use(table, fields, table->width);
    surface->units[1] = fields[0].unit;
    surface->units[0] = table->options->units[0] ? table->options->units[0] : unit_metre;
    read = read && read_rows(table, fields, surface) &&
           surface_place_bare_grid(surface, table->options, table->diagnostics);
    free(fields);
    return read;
}
