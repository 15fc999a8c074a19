#include "lib/read/path_table.h"

#include "lib/base/array.h"
#include "lib/read/table.h"

#define PATH_EAST "east easting eastings e x xcoord x_coord x_coordinate"
#define PATH_NORTH "north northing northings n y ycoord y_coord y_coordinate"

/* Without headings, the first two columns, unless the first looks like the numbers of points. */
static bool choose_unnamed(struct table *table, size_t *east, size_t *north) {
    size_t rows = table_sample_size(table);
    bool counts = table->width >= 3;
    double first = 0;
    for (size_t row = 0; row < rows && counts; row++) {
        double number = table_sample_number(table, row, 0);
        first = row == 0 ? number : first;
        counts = number == floor(number) && number == first + (double)row;
    }
    if (table->width < 2 || table->width > 3 || counts) {
        return table_fail(table,
                          "it is not clear which columns hold the path; add a first row that "
                          "names them, such as point,east,north");
    }
    *east = 0;
    *north = 1;
    return true;
}

static bool choose_columns(struct table *table, size_t *east, size_t *north) {
    if (!table->has_header) {
        return choose_unnamed(table, east, north);
    }
    *east = table_find(table, PATH_EAST);
    *north = table_find(table, PATH_NORTH);
    if (table->failed || (*east != NO_COLUMN && *north != NO_COLUMN)) {
        return !table->failed;
    }
    if (table_find(table, "lat latitude") != NO_COLUMN) {
        return table_fail(table, "the path is in degrees of latitude and longitude; export it in "
                                 "the surface's own coordinate system");
    }
    return table_fail(table, "no column is headed %s; " PATH_ADVICE,
                      *east == NO_COLUMN ? "east or x" : "north or y");
}

bool path_table_read(struct source *source, const struct read_options *asked,
                     struct path_file *path, struct diagnostics *diagnostics) {
    struct read_options options = {.decimal_mark = asked->decimal_mark,
                                   .skip_missing = asked->skip_missing};
    struct field fields[] = {{.what = "east", .kind = FIELD_LEVEL},
                             {.what = "north", .kind = FIELD_LEVEL}};
    struct table table;
    bool read = table_open(&table, source, &options, diagnostics) &&
                choose_columns(&table, &fields[0].column, &fields[1].column);
    if (read && !table.columns[fields[0].column].heading.unit &&
        !table.columns[fields[1].column].heading.unit) {
        options.units[0] = path->unit;
    }
    read = read && table_use(&table, fields, COUNT_OF(fields));
    while (read && table_next(&table)) {
        struct vector point = {decimal_to_double(fields[0].value),
                               decimal_to_double(fields[1].value)};
        read = path_file_add(path, point, source->name, diagnostics);
    }
    path->format = "a table";
    path->unit = read ? fields[0].unit : path->unit;
    read = read && !table.failed;
    table_close(&table);
    return read;
}
