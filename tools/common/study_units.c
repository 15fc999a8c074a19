/* Finds each chosen column's unit: from --units, else its heading, else the row of units. */
#include "common/heading.h"
#include "common/study.h"
#include "lib/options/message.h"

static bool find_unit(const struct study *study, size_t column, const struct unit *given,
                      const struct unit **unit) {
    const char *label = study_name(study, column);
    struct heading heading = heading_read(label);
    if (!heading.unit && !heading.foreign_unit && study->units && column >= study->unnamed) {
        label = row_cell(study->units, column - study->unnamed);
        heading = heading_read(label);
        heading.unknown_label = *label && !heading.unit;
    }
    *unit = given ? given : heading.unit;
    if (given && heading.unit && heading.unit != given) {
        note_at(study->file, study_line(study), "reading '%s' in %s, as --units says", label,
                given->name);
    }
    if (!given && heading.foreign_unit) {
        return fail_at(study->file, study_line(study),
                       "the unit of '%s' is not " UNIT_NAMES "; convert it, or give --units",
                       label);
    }
    if (!given && heading.unknown_label) {
        note_at(study->file, study_line(study),
                "no unit is known in '%s', so it is read in m; --units says otherwise", label);
    }
    return true;
}

/* Metres are the default, but not in silence where the file speaks of another unit. */
static void doubt_metres(const struct study *study, const struct layout *layout) {
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->units[i] && layout->units[i] != unit_metre) {
            note_at(
                study->file, study_line(study),
                "one column is in %s, and one with no unit is read in m; --units says otherwise",
                layout->units[i]->name);
            return;
        }
    }
    for (size_t i = 0; i < layout->first_row; i++) {
        const struct row *row = study->table->sample[i];
        const struct unit *unit = heading_read(row->text).unit;
        if (unit && unit != unit_metre) {
            note_at(study->file, row->line,
                    "this line mentions %s, but the profile is read in m; --units says otherwise",
                    unit->name);
            return;
        }
    }
}

bool study_find_units(const struct study *study, struct layout *layout) {
    bool all_known = true;
    for (size_t i = 0; i < layout->count; i++) {
        const struct unit *given = study->format->units[i + 1 == layout->count];
        if (!find_unit(study, layout->columns[i], given, &layout->units[i])) {
            return false;
        }
        all_known = all_known && layout->units[i];
    }
    if (!all_known) {
        doubt_metres(study, layout);
    }
    for (size_t i = 0; i < layout->count; i++) {
        layout->units[i] = layout->units[i] ? layout->units[i] : unit_metre;
    }
    return true;
}
