/* A path or walls from a table of east and north. */
#include "lib/read/surfaces/readers.h"
#include "lib/read/table.h"

enum { EAST, NORTH, WALL, FIELDS };

static bool choose_fields(struct table *table, struct field *fields, struct shapes *shapes) {
    const struct column *first = &table->columns[0];
    bool numbers_points =
        table->width == 3 && first->counts_rows && first->first == floor(first->first);
    if (!table->header && (table->width > 3 || numbers_points)) {
        return table_fail(table, "it is not clear which columns hold the line; add a first row "
                                 "that names them, such as point,east,north");
    }
    fields[WALL] =
        (struct field){"wall", FIELD_TEXT, table_find(table, "wall"), .is_optional = true};
    /* The .prj file gives the unit of bare numbers, so it is read before them. */
    struct system_claim claim = {.beside = source_path(table->rows.lines.source)};
    if (!table_take_plan(table, NULL, fields, &claim.has_longitudes) ||
        !system_read(&shapes->system, &claim, shapes->file, shapes->diagnostics)) {
        return false;
    }
    const struct unit *unit =
        shapes->system.text ? unit_of_length(shapes->system.unit) : shapes->usual_unit;
    table->usual_unit = shapes->unit = unit ? unit : unit_metre;
    return table_use(table, fields, FIELDS);
}

bool line_table_read(struct source *source, struct shapes *shapes) {
    g_auto(text_table) table = {0};
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *wall = NULL;
    struct field fields[FIELDS];
    shapes->form = "a table";
    bool read = table_open(&table, source, shapes->options, shapes->diagnostics) &&
                choose_fields(&table, fields, shapes);
    while (read && table_next(&table)) {
        if (!wall || (fields[WALL].is_present && !g_str_equal(fields[WALL].text, wall))) {
            wall = g_strdup(fields[WALL].text);
            read = g_hash_table_add(names, wall)
                       ? shapes_start(shapes, FEATURE_LINE, "", NULL)
                       : table_fail(&table,
                                    "the wall '%.40s' comes again after another; keep each wall's "
                                    "rows together, under a name of its own",
                                    wall);
        }
        struct vector3 point = {decimal_to_double(fields[EAST].value),
                                decimal_to_double(fields[NORTH].value), NAN};
        read = read && shapes_add_point(shapes, scaled3(point, 1 / unit_in_metres(shapes->unit)));
    }
    return read && !table.failed;
}
