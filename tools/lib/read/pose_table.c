#include "lib/read/pose_table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/table.h"

enum { EAST, NORTH, HEADING, STEER, TRAILERS, FIELDS = TRAILERS + TRUNDLE_MAX_TRAILERS };

static const struct {
    const char *what, *names;
} known_columns[FIELDS] = {
    {"east", ""}, /* these two are table_find_plan's */
    {"north", ""},
    {"heading", "heading yaw"},
    {"steer", "steer steering steering_angle"},
    {"trailer1_heading", "trailer1_heading trailer_1_heading trailer_heading"},
    {"trailer2_heading", "trailer2_heading trailer_2_heading"},
    {"trailer3_heading", "trailer3_heading trailer_3_heading"},
};

static bool choose_fields(struct table *table, const struct pose_list *list, struct field *fields) {
    if (!table->has_header && table->width > TRAILERS) {
        return table_fail(table,
                          "it has %zu columns and no header; head them east, north, "
                          "heading and steer",
                          table->width);
    }
    size_t plan[2];
    table_find_plan(table, plan);
    if (plan[EAST] != NO_COLUMN && plan[NORTH] != NO_COLUMN && table_pair_in_plan(table, plan) &&
        !list->is_in_degrees) {
        return table_fail(table, "it is in degrees, and the surface is not; give poses in the "
                                 "surface's own coordinates");
    }
    for (size_t i = 0; i < FIELDS; i++) {
        size_t by_name = i < HEADING ? plan[i] : table_find(table, known_columns[i].names);
        size_t in_order = i < table->width ? i : NO_COLUMN;
        fields[i] = (struct field){
            .what = known_columns[i].what,
            .kind = i < HEADING ? FIELD_LEVEL : FIELD_TEXT,
            .column = table->has_header ? by_name : in_order,
        };
        fields[i].is_optional = i >= HEADING && fields[i].column == NO_COLUMN;
    }
    if (fields[HEADING].column == NO_COLUMN && !list->heading.given) {
        return table_fail(table, "it has no column headed 'heading', the angle anticlockwise from "
                                 "east; add one, or give one {heading} for all");
    }
    if ((fields[HEADING].column != NO_COLUMN && list->heading.given) ||
        (fields[STEER].column != NO_COLUMN && list->steer.given)) {
        return table_fail(table, "it has its own column for that; leave out {heading} or {steer}");
    }
    return !table->failed;
}

/* Leaves `*radians` alone if there is no such column. */
static bool read_angle(struct table *table, const struct field *field, double *radians) {
    if (field->column == NO_COLUMN) {
        return true;
    }
    const char *unit = table->columns[field->column].heading.other_unit;
    char text[80];
    if (*unit && !is_one_of(unit, "deg rad")) {
        return table_fail(table, "its %s is in '%s'; give it in rad or deg", field->what, unit);
    }
    struct cell_number number;
    bool is_bare = cell_read(field->text, MARK_POINT, unit_metre, &number) && !number.own_unit;
    if (is_bare && !is_one_of(unit, "deg") && fabs(decimal_to_double(number.written)) <= 2 * M_PI) {
        *radians = decimal_to_double(number.written); /* nearly every row, so not by way of text */
        return true;
    }
    snprintf(text, sizeof text, "%s%s", is_bare ? decimal_text(number.written).text : field->text,
             is_bare && is_one_of(unit, "deg") ? "deg" : ""); /* or such as 30deg or pi/2 */
    return angle_parse(text, radians) ||
           table_fail(table, "the %s '%.40s' is not " ANGLE_FORMS "; or head the column '%s (deg)'",
                      field->what, field->text, field->what);
}

static bool read_pose(struct table *table, const struct field *fields, struct pose_list *list) {
    struct asked_pose pose = {
        .own = {decimal_to_double(fields[EAST].value), decimal_to_double(fields[NORTH].value)},
        .heading = list->heading.radians,
        .steer = list->steer.radians,
    };
    if (!read_angle(table, &fields[HEADING], &pose.heading) ||
        !read_angle(table, &fields[STEER], &pose.steer)) {
        return false;
    }
    if (fabs(pose.steer) > M_PI / 2) {
        return table_fail(table, "a steer is at most a quarter turn; for degrees, head the "
                                 "column 'steer (deg)'");
    }
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        pose.trailer_headings[i] = i ? pose.trailer_headings[i - 1] : pose.heading;
        pose.gives_trailer[i] = fields[TRAILERS + i].column != NO_COLUMN;
        if (!read_angle(table, &fields[TRAILERS + i], &pose.trailer_headings[i])) {
            return false;
        }
    }
    if (list->count == POSES_MAX) {
        return table_fail(table, "a table has at most %d poses", POSES_MAX);
    }
    return ARRAY_PUSH(list->poses, list->capacity, list->count, pose) ||
           diag_no_memory(table->diagnostics);
}

bool pose_table_read(struct source *source, const struct read_options *shared,
                     struct pose_list *list, struct diagnostics *diagnostics) {
    struct read_options options = {.decimal_mark = shared->decimal_mark,
                                   .skip_missing = shared->skip_missing};
    struct field fields[FIELDS];
    struct table table;
    bool read =
        table_open(&table, source, &options, diagnostics) && choose_fields(&table, list, fields);
    table.usual_unit = list->unit ? list->unit : unit_metre;
    read = read && table_use(&table, fields, FIELDS);
    while (read && table_next(&table)) {
        read = read_pose(&table, fields, list);
    }
    read = read && !table.failed &&
           (list->count > 0 || diag_fail_at(diagnostics, source->name, 0, "it has no poses"));
    table_close(&table);
    return read;
}
