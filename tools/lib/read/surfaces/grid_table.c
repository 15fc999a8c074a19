#include "lib/read/surfaces/grid_table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/gdal_advice.h"
#include "lib/read/profile_columns.h"
#include "lib/read/surfaces/lattice.h"
#include "lib/read/surfaces/matrix_table.h"
#include "lib/read/table.h"

#include <stdlib.h>

enum { EAST, NORTH, LEVEL, AXES };

/* In the file's units. A level that is missing is NaN. */
struct point_cloud {
    struct vector3 *points;
    size_t count, capacity;
};

/* ---- Choosing the columns ---- */

static void find_named_columns(struct table *table, size_t columns[AXES]) {
    columns[EAST] = table_find(table, EAST_NAMES);
    columns[NORTH] = table_find(table, NORTH_NAMES);
    columns[LEVEL] = table_find(table, "z elevation elev level height h altitude alt rl "
                                       "ground_level reduced_level");
}

static bool choose_columns(struct table *table, size_t columns[AXES]) {
    if (!table->has_header && table->width == AXES) {
        columns[EAST] = 0;
        columns[NORTH] = 1;
        columns[LEVEL] = 2;
    }
    if (columns[EAST] != NO_COLUMN && columns[NORTH] != NO_COLUMN && columns[LEVEL] != NO_COLUMN) {
        return true;
    }
    if (table->width < AXES) {
        return table_fail(table,
                          "a surface needs east, north and elevation, and this has only %zu "
                          "columns; for ground along a line, use {profile}",
                          table->width);
    }
    return table_fail(table,
                      "no columns are headed east, north and elevation; name them, as in {columns} "
                      "1,2,3, or for a bare matrix of heights give its spacing, as in {cell} 0.5");
}

/* A long table of three columns is points, even with a cell, unless its rows are asked for. */
static bool is_matrix(const struct table *table) {
    bool may_be_points = table->width == AXES && table_sample_size(table) >= 9;
    return table->options->cell.given && (!may_be_points || table->options->first_row);
}

/* ---- Reading the points ---- */

static double in_unit(const struct field *field, const struct unit *unit) {
    return field->is_present ? decimal_to_double(field->value) / unit_in_metres(unit) : NAN;
}

static bool read_points(struct table *table, const size_t columns[AXES], struct surface *surface,
                        struct point_cloud *cloud) {
    struct field fields[AXES] = {
        {.what = "east", .kind = FIELD_LEVEL, .column = columns[EAST]},
        {.what = "north", .kind = FIELD_LEVEL, .column = columns[NORTH]},
        {.what = "elevation",
         .kind = FIELD_VERTICAL,
         .column = columns[LEVEL],
         .is_optional = true},
    };
    if (!table_use(table, fields, AXES)) {
        return false;
    }
    const struct unit *plan = surface->units[0] = fields[EAST].unit;
    const struct unit *vertical = surface->units[1] = fields[LEVEL].unit;
    while (table_next(table)) {
        struct vector3 point = {in_unit(&fields[EAST], plan), in_unit(&fields[NORTH], plan),
                                in_unit(&fields[LEVEL], vertical)};
        if (cloud->count == TRUNDLE_MAX_MAP_NODES) {
            return table_fail(table, "a surface has at most %d nodes", TRUNDLE_MAX_MAP_NODES);
        }
        if (!ARRAY_PUSH(cloud->points, cloud->capacity, cloud->count, point)) {
            return diag_no_memory(table->diagnostics);
        }
    }
    return !table->failed;
}

/* ---- Putting them in a grid ---- */

static bool refuse_points(const struct table *table, const size_t columns[AXES],
                          const struct lattice *lattice) {
    char numbered[AXES][32];
    const char *names[AXES];
    for (size_t i = 0; i < AXES; i++) {
        snprintf(numbered[i], sizeof numbered[i], "field_%zu", columns[i] + 1);
        names[i] = table->has_header ? table->columns[columns[i]].label : numbered[i];
    }
    if (lattice->fit == LATTICE_FLAT) {
        return diag_fail_at(
            table->diagnostics, table->file, 0,
            "its points lie along one line; for ground along a line, use {profile}");
    }
    return diag_fail_at(table->diagnostics, table->file, 0,
                        "its points are scattered or unevenly spaced, not a square grid; %s",
                        advise_gridding(table->file, names, &lattice->grid).text);
}

static bool fill_grid(const struct table *table, const struct point_cloud *cloud,
                      struct surface *surface) {
    const struct grid *grid = &surface->grid;
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        surface->heights[i] = TRUNDLE_NO_HEIGHT;
    }
    for (const struct vector3 *point = cloud->points; point < cloud->points + cloud->count;
         point++) {
        size_t column = (size_t)lround((point->x - grid->west) / grid->cell);
        size_t row = (size_t)lround((grid->north - point->y) / grid->cell);
        q16 *node = &surface->heights[row * grid->columns + column];
        q16 height = 0;
        if (!surface_round_level(surface, point->z, table->options, &height, table->diagnostics)) {
            return false;
        }
        if (*node != TRUNDLE_NO_HEIGHT && *node != height) {
            return diag_fail_at(table->diagnostics, table->file, 0,
                                "it has two levels at east %.12g, north %.12g", point->x, point->y);
        }
        *node = height;
    }
    return true;
}

static bool read_nodes(struct table *table, const size_t columns[AXES], struct surface *surface) {
    struct point_cloud cloud = {0};
    struct lattice lattice;
    bool read =
        read_points(table, columns, surface, &cloud) &&
        (lattice_fit(cloud.points, cloud.count, &lattice) || diag_no_memory(table->diagnostics)) &&
        (lattice.fit == LATTICE_SQUARE || refuse_points(table, columns, &lattice)) &&
        surface_start_grid(surface, lattice.grid.columns, lattice.grid.rows, table->diagnostics);
    if (read) {
        surface->grid = lattice.grid;
        read = fill_grid(table, &cloud, surface);
    }
    free(cloud.points);
    text_append(surface->part, sizeof surface->part,
                "east, north and elevation from columns %zu, %zu and %zu", columns[EAST] + 1,
                columns[NORTH] + 1, columns[LEVEL] + 1);
    return read;
}

static bool read_table(struct table *table, struct surface *surface) {
    size_t columns[AXES];
    size_t asked = 0;
    if (!table_asked_columns(table, AXES, AXES, columns, &asked)) {
        return false;
    }
    if (asked) {
        return read_nodes(table, columns, surface);
    }
    find_named_columns(table, columns);
    if (columns[EAST] == NO_COLUMN && table_find(table, "lon long longitude") != NO_COLUMN) {
        return table_fail(table, "longitude and latitude are degrees, not lengths; export the "
                                 "grid in a projected system, such as UTM");
    }
    if (columns[EAST] == NO_COLUMN && is_matrix(table)) {
        return !table->failed && matrix_table_read(table, surface);
    }
    return !table->failed && choose_columns(table, columns) && has_one_ground(table, columns) &&
           read_nodes(table, columns, surface);
}

bool grid_table_read(struct source *source, const struct read_options *options,
                     struct surface *surface, struct diagnostics *diagnostics) {
    struct table table;
    bool read = table_open(&table, source, options, diagnostics) && read_table(&table, surface);
    table_close(&table);
    return read;
}
