/* A path or walls from a table of east and north. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/surfaces/readers.h"
#include "lib/read/table.h"

#include <string.h>

#define LONGITUDE_NAMES "lon long lng longitude"

enum { EAST, NORTH, WALL };

void find_plan_columns(struct table *table, size_t columns[2]) {
    columns[EAST] = table_find(table, EAST_NAMES);
    columns[NORTH] = table_find(table, NORTH_NAMES);
    if (columns[EAST] == NO_COLUMN && columns[NORTH] == NO_COLUMN) {
        columns[EAST] = table_find(table, LONGITUDE_NAMES);
        columns[NORTH] = table_find(table, "lat latitude");
    }
}

bool is_longitude(const struct table *table, size_t column) {
    return heading_is(&table->columns[column].heading, LONGITUDE_NAMES);
}

/* Without headings, the first two columns, unless the first looks like the numbers of points. */
static bool choose_unnamed(struct table *table, size_t columns[2]) {
    bool counts = table->width >= 3;
    for (size_t row = 0; row < table_sample_size(table) && counts; row++) {
        double number = table_sample_number(table, row, 0);
        counts =
            number == floor(number) && number == table_sample_number(table, 0, 0) + (double)row;
    }
    columns[EAST] = 0;
    columns[NORTH] = 1;
    return (table->width >= 2 && table->width <= 3 && !counts) ||
           table_fail(table, "it is not clear which columns hold the line; add a first row that "
                             "names them, such as point,east,north");
}

static bool choose_columns(struct table *table, struct field *fields) {
    size_t columns[2];
    if (table->has_header) {
        find_plan_columns(table, columns);
    } else if (!choose_unnamed(table, columns)) {
        return false;
    }
    fields[EAST].column = columns[EAST];
    fields[NORTH].column = columns[NORTH];
    fields[WALL].column = table->has_header ? table_find(table, "wall") : NO_COLUMN;
    return !table->failed && ((columns[EAST] != NO_COLUMN && columns[NORTH] != NO_COLUMN) ||
                              table_fail(table, "no column is headed %s",
                                         columns[EAST] == NO_COLUMN ? "east or x" : "north or y"));
}

/* The .prj file gives the unit of bare numbers, so it is read before them. */
static bool settle_unit(struct table *table, const struct source *source,
                        const struct field *fields, struct read_options *options,
                        struct shapes *shapes) {
    bool is_in_degrees = is_longitude(table, fields[EAST].column) && !has_prj(source);
    struct system_claim claim = {.text = is_in_degrees ? DEGREES_SYSTEM : NULL, .source = source};
    if (!system_read(&shapes->system, &claim, shapes->file, shapes->diagnostics)) {
        return false;
    }
    shapes->unit = shapes->system.text ? unit_of_length(shapes->system.unit) : shapes->usual_unit;
    shapes->unit = shapes->unit ? shapes->unit : unit_metre;
    if (!table->columns[fields[EAST].column].heading.unit &&
        !table->columns[fields[NORTH].column].heading.unit) {
        options->units[0] = shapes->unit;
    }
    return true;
}

bool line_table_read(struct source *source, struct shapes *shapes) {
    struct read_options options = {.decimal_mark = shapes->options->decimal_mark,
                                   .skip_missing = shapes->options->skip_missing};
    struct field fields[] = {{.what = "east", .kind = FIELD_LEVEL},
                             {.what = "north", .kind = FIELD_LEVEL},
                             {.what = "wall", .kind = FIELD_TEXT, .is_optional = true}};
    struct table table;
    bool read = table_open(&table, source, &options, shapes->diagnostics) &&
                choose_columns(&table, fields) &&
                settle_unit(&table, source, fields, &options, shapes) &&
                table_use(&table, fields, COUNT_OF(fields));
    shapes->form = "a table";
    char wall[128] = "";
    while (read && table_next(&table)) {
        const char *name = fields[WALL].is_present ? fields[WALL].text : wall;
        if (shapes->count == 0 || strncmp(name, wall, sizeof wall - 1) != 0) {
            read = shapes_start(shapes, FEATURE_LINE, "", NULL);
        }
        if (name != wall) {
            snprintf(wall, sizeof wall, "%s", name);
        }
        struct vector3 point = {decimal_to_double(fields[EAST].value),
                                decimal_to_double(fields[NORTH].value), NAN};
        read = read && shapes_add_point(shapes, scaled3(point, 1 / unit_in_metres(shapes->unit)));
    }
    read = read && !table.failed;
    table_close(&table);
    return read;
}
