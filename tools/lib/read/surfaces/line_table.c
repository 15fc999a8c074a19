/* A path or walls from a table of east and north. */
#include "lib/base/array.h"
#include "lib/read/surfaces/readers.h"
#include "lib/read/table.h"

#include <string.h>

enum { EAST, NORTH, WALL };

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

static bool choose_columns(struct table *table, size_t columns[2]) {
    if (!table->has_header) {
        return choose_unnamed(table, columns);
    }
    table_find_plan(table, columns);
    return !table->failed && ((columns[EAST] != NO_COLUMN && columns[NORTH] != NO_COLUMN) ||
                              table_fail(table, "no column is headed %s",
                                         columns[EAST] == NO_COLUMN ? "east or x" : "north or y"));
}

/* The .prj file gives the unit of bare numbers, so it is read before them. */
static bool settle_unit(struct table *table, const struct source *source, const size_t columns[2],
                        struct shapes *shapes) {
    struct system_claim claim = {.beside = source_path(source),
                                 .has_longitudes = table_pair_in_plan(table, columns)};
    bool read = system_read(&shapes->system, &claim, shapes->file, shapes->diagnostics);
    const struct unit *unit =
        shapes->system.text ? unit_of_length(shapes->system.unit) : shapes->usual_unit;
    table->usual_unit = shapes->unit = unit ? unit : unit_metre;
    return read;
}

bool line_table_read(struct source *source, struct shapes *shapes) {
    struct table table;
    size_t columns[2] = {NO_COLUMN, NO_COLUMN};
    bool read = table_open(&table, source, shapes->options, shapes->diagnostics) &&
                choose_columns(&table, columns) && settle_unit(&table, source, columns, shapes);
    struct field fields[] = {{"east", FIELD_LEVEL, .column = columns[EAST]},
                             {"north", FIELD_LEVEL, .column = columns[NORTH]},
                             {"wall", FIELD_TEXT, table_find(&table, "wall"), .is_optional = true}};
    read = read && table_use(&table, fields, COUNT_OF(fields));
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
