#include "lib/read/pose_table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/table.h"

enum { EAST, NORTH, HEADING, STEER, TRAILERS, FIELDS = TRAILERS + TRUNDLE_MAX_TRAILERS };

static const struct {
    const char *what, *names;
} angles[FIELDS] = {
    [HEADING] = {"heading", "heading yaw"},
    {"steer", "steer steering steering_angle"},
    {"trailer1_heading", "trailer1_heading trailer_1_heading trailer_heading"},
    {"trailer2_heading", "trailer2_heading trailer_2_heading"},
    {"trailer3_heading", "trailer3_heading trailer_3_heading"},
};

static bool choose_fields(struct table *table, const struct pose_list *list, struct field *fields) {
    if (!table->header && table->width > TRAILERS) {
        return table_fail(table,
                          "it has %zu columns and no header; head them east, north, heading and "
                          "steer",
                          table->width);
    }
    bool is_in_degrees = false;
    if (!table_take_plan(table, NULL, fields, &is_in_degrees)) {
        return false;
    }
    if (is_in_degrees && !list->is_in_degrees) {
        return table_fail(table, "it is in degrees, and the surface is not; give poses in the "
                                 "surface's own coordinates");
    }
    for (size_t i = HEADING; i < FIELDS; i++) {
        size_t column = !table->header && i < table->width ? i : table_find(table, angles[i].names);
        fields[i] =
            (struct field){angles[i].what, FIELD_TEXT, column, .is_optional = column == NO_COLUMN};
    }
    if (fields[HEADING].is_optional && !list->heading.given) {
        return table_fail(table, "it has no column headed 'heading', the angle anticlockwise from "
                                 "east; add one, or give one {heading} for all");
    }
    if ((!fields[HEADING].is_optional && list->heading.given) ||
        (!fields[STEER].is_optional && list->steer.given)) {
        return table_fail(table, "it has its own column for that; leave out {heading} or {steer}");
    }
    table->usual_unit = list->unit ? list->unit : unit_metre;
    return table_use(table, fields, FIELDS);
}

/* Leaves `*radians` alone if there is no such column. */
static bool read_angle(struct table *table, const struct field *field, double *radians) {
    if (field->column == NO_COLUMN) {
        return true;
    }
    const char *unit = table->columns[field->column].heading.other_unit;
    const bool is_in_degrees = *unit && is_one_of(unit, DEGREE_NAMES);
    if (*unit && !is_in_degrees && !is_one_of(unit, "rad radians")) {
        return table_fail(table, "its %s is in '%s'; give it in rad or deg", field->what, unit);
    }
    struct cell_number number;
    bool is_read = cell_read(field->text, MARK_POINT, unit_metre, &number) && !number.own_unit;
    if (is_read) {
        *radians = decimal_to_double(number.written) * (is_in_degrees ? M_PI / 180 : 1);
        is_read = is_in_degrees || fabs(*radians) <= 2 * M_PI;
    }
    if (!is_read && !angle_parse(field->text, radians)) { /* such as 30deg or pi/2 */
        return table_fail(table,
                          "the %s '%.40s' is not " ANGLE_FORMS "; or head the column '%s (deg)'",
                          field->what, field->text, field->what);
    }
    return fabs(*radians) <= 2 * M_PI * POSE_MAX_TURNS ||
           table_fail(table, "the %s '%.40s' is more than %d turns", field->what, field->text,
                      POSE_MAX_TURNS);
}

static bool read_pose(struct table *table, const struct field *fields, struct pose_list *list) {
    struct asked_pose pose = {
        .own = {decimal_to_double(fields[EAST].value), decimal_to_double(fields[NORTH].value)},
        .heading = list->heading.radians,
        .steer = list->steer.radians,
    };
    bool read = read_angle(table, &fields[HEADING], &pose.heading) &&
                read_angle(table, &fields[STEER], &pose.steer);
    if (read && fabs(pose.steer) > M_PI / 2) {
        return table_fail(table, "a steer is at most a quarter turn; for degrees, head the "
                                 "column 'steer (deg)'");
    }
    for (size_t i = 0; read && i < TRUNDLE_MAX_TRAILERS; i++) {
        pose.trailer_headings[i] = i ? pose.trailer_headings[i - 1] : pose.heading;
        pose.gives_trailer[i] = fields[TRAILERS + i].column != NO_COLUMN;
        read = read_angle(table, &fields[TRAILERS + i], &pose.trailer_headings[i]);
    }
    if (list->count == POSES_MAX) {
        return table_fail(table, "a table has at most %d poses", POSES_MAX);
    }
    return read && (ARRAY_PUSH(list->poses, list->capacity, list->count, pose) ||
                    table_fail(table, "out of memory"));
}

bool pose_table_read(struct source *source, const struct read_options *shared,
                     struct pose_list *list, struct diagnostics *diagnostics) {
    struct read_options options = {.decimal_mark = shared->decimal_mark,
                                   .skip_missing = shared->skip_missing};
    struct field fields[FIELDS];
    g_auto(text_table) table = {0};
    bool read =
        table_open(&table, source, &options, diagnostics) && choose_fields(&table, list, fields);
    while (read && table_next(&table)) {
        read = read_pose(&table, fields, list);
    }
    return read && !table.failed && (list->count > 0 || table_fail(&table, "it has no poses"));
}
