/* Surfaces from tables: points on a grid, scattered points, or a bare matrix of heights. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/profile/columns.h"
#include "lib/read/surfaces/readers.h"
#include "lib/read/table.h"

#include <stdlib.h>

/* Of a cell. Coordinates are often written with fewer digits than their spacing has. */
#define TOLERANCE 0.01

/* Scattered points lie on a grid too, that of their last digit, but leave it all but empty. */
#define MAX_NODES_FOR_A_POINT 20

enum { EAST, NORTH, LEVEL, AXES };

/* In the file's numbers. A level that is missing is NaN. */
struct point_cloud {
    struct vector3 *points;
    size_t count, capacity;
};

/* ---- A matrix ---- */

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

static bool read_matrix_rows(struct table *table, struct field *fields, struct surface *surface) {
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
            if (!surface_round_level(surface, field->is_present ? level : NAN,
                                     &surface->heights[count++])) {
                return false;
            }
        }
    }
    size_t rows = count / table->width;
    return !table->failed && surface_size_grid(surface, (double)table->width, (double)rows);
}

static bool read_matrix(struct table *table, struct surface *surface) {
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
    read = read && read_matrix_rows(table, fields, surface) && surface_place_bare_grid(surface);
    free(fields);
    return read;
}

/* ---- Finding the grid that points lie on ---- */

/* The values that one coordinate takes. */
struct lattice_axis {
    double low, high;
    double steps; /* from low to high, if the least gap between values is one */
};

/* Steps are counted gap by gap, so that the rounding of the least gap does not add up. */
static struct lattice_axis study_axis(const struct point_cloud *cloud, int which, double *values) {
    for (size_t i = 0; i < cloud->count; i++) {
        values[i] = which == EAST ? cloud->points[i].x : cloud->points[i].y;
    }
    sort_numbers(values, cloud->count);
    struct lattice_axis axis = {values[0], values[cloud->count - 1], 0};
    double noise = 1e-7 * (axis.high - axis.low);
    double least = INFINITY;
    for (size_t i = 1; i < cloud->count; i++) {
        double gap = values[i] - values[i - 1];
        least = gap > noise ? lesser(least, gap) : least;
    }
    for (size_t i = 1; i < cloud->count; i++) {
        axis.steps += round((values[i] - values[i - 1]) / least);
    }
    return axis;
}

/* SIZE_MAX if the point is at none. */
static size_t node_at(const struct grid *grid, struct vector3 point) {
    double column = (point.x - grid->west) / grid->cell;
    double row = (grid->north - point.y) / grid->row_cell;
    return fabs(column - round(column)) <= TOLERANCE && fabs(row - round(row)) <= TOLERANCE
               ? (size_t)lround(row) * grid->columns + (size_t)lround(column)
               : SIZE_MAX;
}

/* Whether every point is at a node, and most have a neighbour each way. If so, the nodes that lack
 * a point are gaps. If not, it is a survey that happens to be in round numbers. */
static bool fills(const struct grid *grid, const struct point_cloud *cloud, bool *is_taken) {
    size_t columns = grid->columns;
    size_t nodes = columns * grid->rows;
    for (size_t i = 0; i < cloud->count; i++) {
        size_t node = node_at(grid, cloud->points[i]);
        if (node >= nodes) {
            return false;
        }
        is_taken[node] = true;
    }
    size_t taken = 0;
    size_t in_rows = 0;
    size_t in_columns = 0;
    for (size_t i = 0; i < nodes; i++) {
        taken += is_taken[i];
        in_rows += is_taken[i] && ((i % columns > 0 && is_taken[i - 1]) ||
                                   (i % columns + 1 < columns && is_taken[i + 1]));
        in_columns += is_taken[i] && ((i >= columns && is_taken[i - columns]) ||
                                      (i + columns < nodes && is_taken[i + columns]));
    }
    return 10 * in_rows >= 7 * taken && 10 * in_columns >= 7 * taken;
}

/* Leaves the grid with no columns if there is none. */
static bool find_grid(const struct point_cloud *cloud, struct surface *surface) {
    double *values = calloc(cloud->count + 1, sizeof *values);
    if (!values) {
        return diag_no_memory(surface->diagnostics);
    }
    struct lattice_axis x = {0, 0, 0};
    struct lattice_axis y = x;
    if (cloud->count > 0) {
        x = study_axis(cloud, EAST, values);
        y = study_axis(cloud, NORTH, values);
    }
    free(values);
    double nodes = (x.steps + 1) * (y.steps + 1);
    if (x.steps == 0 || y.steps == 0 || nodes > MAX_NODES_FOR_A_POINT * (double)cloud->count) {
        return true;
    }
    struct vector size = {x.high - x.low, y.high - y.low};
    double cell = (size.x + size.y) / (x.steps + y.steps);
    bool is_square = fabs(size.x / cell - x.steps) <= TOLERANCE;
    struct grid grid = {(uint32_t)x.steps + 1,
                        (uint32_t)y.steps + 1,
                        x.low,
                        y.high,
                        is_square ? cell : size.x / x.steps,
                        is_square ? cell : size.y / y.steps};
    bool *is_taken = calloc((size_t)nodes, sizeof *is_taken);
    bool has_room = is_taken != NULL;
    if (has_room && fills(&grid, cloud, is_taken)) {
        surface->grid = grid;
    }
    free(is_taken);
    return has_room || diag_no_memory(surface->diagnostics);
}

/* ---- Points ---- */

static bool fill_grid(const struct point_cloud *cloud, struct surface *surface) {
    const struct grid *grid = &surface->grid;
    if (!surface_start_grid(surface, grid->columns, grid->rows)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        surface->heights[i] = TRUNDLE_NO_HEIGHT;
    }
    for (size_t i = 0; i < cloud->count; i++) {
        struct vector3 point = cloud->points[i];
        q16 *node = &surface->heights[node_at(grid, point)];
        q16 height = 0;
        if (!surface_round_level(surface, point.z, &height)) {
            return false;
        }
        if (*node != TRUNDLE_NO_HEIGHT && *node != height) {
            return read_fail(surface, "it has two levels at east %.12g, north %.12g", point.x,
                             point.y);
        }
        *node = height;
    }
    return true;
}

static bool scatter(const struct point_cloud *cloud, struct surface *surface) {
    bool added = true;
    for (size_t i = 0; added && i < cloud->count; i++) {
        q16 height = 0;
        added = surface_round_level(surface, cloud->points[i].z, &height) &&
                (height == TRUNDLE_NO_HEIGHT || surface_add_file_point(surface, cloud->points[i]));
    }
    surface->is_scattered = true;
    return added;
}

static double as_written(const struct field *field) {
    return field->is_present ? decimal_to_double(field->value) / unit_in_metres(field->unit) : NAN;
}

static bool read_points(struct table *table, const size_t columns[AXES],
                        const struct source *source, struct surface *surface) {
    struct field fields[AXES] = {
        {.what = "east", .kind = FIELD_LEVEL, .column = columns[EAST]},
        {.what = "north", .kind = FIELD_LEVEL, .column = columns[NORTH]},
        {.what = "elevation",
         .kind = FIELD_VERTICAL,
         .column = columns[LEVEL],
         .is_optional = true},
    };
    struct system_claim claim = {.beside = source_path(source),
                                 .has_longitudes = table_pair_in_plan(table, columns)};
    /* Bare levels count the unit of the plan, and surface_settle_units warns of that. */
    const struct unit *in_plan = table->columns[columns[EAST]].heading.unit;
    table->usual_unit = in_plan == unit_metre ? NULL : in_plan;
    if (!table_use(table, fields, AXES)) {
        return false;
    }
    surface->units[0] = fields[EAST].unit_is_assumed ? NULL : fields[EAST].unit;
    bool names_unit = table->columns[columns[LEVEL]].heading.unit || fields[LEVEL].cells_unit;
    surface->units[1] = names_unit ? fields[LEVEL].unit : NULL;
    bool read = surface_take_system(surface, claim);
    struct point_cloud cloud = {0};
    while (read && table_next(table)) {
        double north = as_written(&fields[NORTH]) * unit_in_metres(fields[NORTH].unit) /
                       unit_in_metres(fields[EAST].unit);
        struct vector3 point = {as_written(&fields[EAST]), north, as_written(&fields[LEVEL])};
        read = (cloud.count < TRUNDLE_MAX_MAP_NODES ||
                table_fail(table, "a surface has at most %d nodes", TRUNDLE_MAX_MAP_NODES)) &&
               (ARRAY_PUSH(cloud.points, cloud.capacity, cloud.count, point) ||
                diag_no_memory(table->diagnostics));
    }
    read = read && !table->failed && find_grid(&cloud, surface) &&
           (surface->grid.columns ? fill_grid : scatter)(&cloud, surface);
    free(cloud.points);
    text_append(surface->part, sizeof surface->part,
                "east, north and elevation from columns %zu, %zu and %zu", columns[EAST] + 1,
                columns[NORTH] + 1, columns[LEVEL] + 1);
    return read;
}

/* ---- Choosing the columns ---- */

/* Any name that a profile's ground is known by will do. has_one_ground then looks for rivals. */
static size_t find_levels(struct table *table) {
    size_t found = table_find(table, "z zcoord z_coord z_coordinate point_z elevation elev level "
                                     "height h altitude alt rl ground_level reduced_level");
    for (size_t i = 0; i < table->width && found == NO_COLUMN; i++) {
        const struct heading *heading = &table->columns[i].heading;
        found = heading->role == ROLE_GROUND && heading->match == MATCH_KNOWN ? i : NO_COLUMN;
    }
    return found;
}

static bool choose_columns(struct table *table, size_t columns[AXES]) {
    for (size_t i = 0; !table->has_header && table->width == AXES && i < AXES; i++) {
        columns[i] = i;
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

static bool read_table(struct table *table, const struct source *source, struct surface *surface) {
    size_t columns[AXES];
    size_t asked = 0;
    if (!table_asked_columns(table, AXES, AXES, columns, &asked)) {
        return false;
    }
    if (asked) {
        return read_points(table, columns, source, surface);
    }
    table_find_plan(table, columns);
    columns[LEVEL] = find_levels(table);
    if (columns[EAST] == NO_COLUMN && is_matrix(table)) {
        return !table->failed && read_matrix(table, surface);
    }
    return !table->failed && choose_columns(table, columns) && has_one_ground(table, columns) &&
           read_points(table, columns, source, surface);
}

bool surface_table_read(struct source *source, struct surface *surface) {
    struct table table;
    bool read = table_open(&table, source, surface->options, surface->diagnostics) &&
                read_table(&table, source, surface);
    table_close(&table);
    return read;
}
