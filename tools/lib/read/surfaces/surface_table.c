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

/* ---- A matrix ---- */

/* Whether the sample's numbers from (row, column) on, in steps of (down, across), go up or down by
 * the same amount each time. */
static bool counts_evenly(const struct table *table, size_t row, size_t column, size_t down,
                          size_t across, double *step) {
    double last = 0;
    size_t count = 0;
    for (; row < table->sample_count && column < table->width; row += down, column += across) {
        double value = table_number(table, row, column);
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
    if (!*table_text(table, 0, 0)) {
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
    /* To leave such a row out would move those above it. */
    const bool is_whole = !table->options->last_row || table->options->last_row == UINT32_MAX;
    if (is_whole && table->rows.empty_line > table->sample[0]->line) {
        table->line = table->rows.empty_line;
        return table_fail(table, "the row is empty; write NaN for each height that is missing, or "
                                 "delete the row");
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
    g_autofree struct field *fields = g_new(struct field, table->width);
    for (size_t i = 0; i < table->width; i++) {
        fields[i] = (struct field){"height", FIELD_VERTICAL, i, .has_gaps = true};
    }
    surface->form = "a matrix of heights";
    bool read = table_use(table, fields, table->width);
    surface->units[1] = fields[0].unit;
    surface->units[0] = table->options->units[0] ? table->options->units[0] : unit_metre;
    return read && read_matrix_rows(table, fields, surface) && surface_place_bare_grid(surface);
}

/* ---- Finding the grid that points lie on ----
 *
 * Until that is settled, the surface's points are the file's numbers, with NaN for no level. */

/* The values that one coordinate takes. */
struct lattice_axis {
    double low, high;
    double steps; /* from low to high, if the least gap between values is one */
};

/* Steps are counted gap by gap, so that the rounding of the least gap does not add up. */
static struct lattice_axis study_axis(const struct surface *surface, int which, double *values) {
    for (size_t i = 0; i < surface->point_count; i++) {
        values[i] = which == EAST ? surface->points[i].x : surface->points[i].y;
    }
    sort_numbers(values, surface->point_count);
    struct lattice_axis axis = {values[0], values[surface->point_count - 1], 0};
    double noise = 1e-7 * (axis.high - axis.low);
    double least = INFINITY;
    for (size_t i = 1; i < surface->point_count; i++) {
        double gap = values[i] - values[i - 1];
        least = gap > noise ? lesser(least, gap) : least;
    }
    for (size_t i = 1; i < surface->point_count; i++) {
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
static bool fills(const struct grid *grid, const struct surface *surface, bool *is_taken) {
    size_t columns = grid->columns;
    size_t nodes = columns * grid->rows;
    for (size_t i = 0; i < surface->point_count; i++) {
        size_t node = node_at(grid, surface->points[i]);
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
static bool find_grid(struct surface *surface) {
    double *values = diag_allocate(surface->diagnostics, surface->point_count, sizeof *values);
    if (!values) {
        return false;
    }
    struct lattice_axis x = study_axis(surface, EAST, values);
    struct lattice_axis y = study_axis(surface, NORTH, values);
    free(values);
    double nodes = (x.steps + 1) * (y.steps + 1);
    if (x.steps == 0 || y.steps == 0 ||
        nodes > MAX_NODES_FOR_A_POINT * (double)surface->point_count) {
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
    g_autofree bool *is_taken = diag_allocate(surface->diagnostics, (size_t)nodes, sizeof(bool));
    if (is_taken && fills(&grid, surface, is_taken)) {
        surface->grid = grid;
    }
    return is_taken != NULL;
}

/* ---- Points ---- */

static bool fill_grid(struct surface *surface) {
    const struct grid *grid = &surface->grid;
    if (!surface_start_grid(surface, grid->columns, grid->rows)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        surface->heights[i] = TRUNDLE_NO_HEIGHT;
    }
    for (size_t i = 0; i < surface->point_count; i++) {
        struct vector3 point = surface->points[i];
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
    g_clear_pointer(&surface->points, free);
    surface->point_count = surface->point_capacity = 0;
    return true;
}

static bool scatter(struct surface *surface) {
    const size_t count = surface->point_count;
    surface->point_count = 0;
    surface->is_scattered = true;
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        q16 height = 0;
        added =
            surface_round_level(surface, surface->points[i].z, &height) &&
            (height == TRUNDLE_NO_HEIGHT || surface_add_file_point(surface, surface->points[i]));
    }
    return added;
}

static bool take_point(struct table *table, const struct field *fields, struct surface *surface) {
    const double in_plan = unit_in_metres(fields[EAST].unit);
    struct vector3 point = {decimal_to_double(fields[EAST].value) / in_plan,
                            decimal_to_double(fields[NORTH].value) / in_plan,
                            fields[LEVEL].is_present ? decimal_to_double(fields[LEVEL].value) /
                                                           unit_in_metres(fields[LEVEL].unit)
                                                     : (double)NAN};
    if (surface->point_count == TRUNDLE_MAX_MAP_NODES) {
        return table_fail(table, "a surface has at most %d nodes", TRUNDLE_MAX_MAP_NODES);
    }
    return ARRAY_PUSH(surface->points, surface->point_capacity, surface->point_count, point) ||
           table_fail(table, "out of memory");
}

static bool read_points(struct table *table, const size_t columns[AXES], struct surface *surface) {
    struct field fields[AXES] = {
        [LEVEL] = {"elevation", FIELD_VERTICAL, columns[LEVEL], .is_optional = true}};
    struct system_claim claim = {.beside = source_path(table->rows.lines.source)};
    if (!table_take_plan(table, columns, fields, &claim.has_longitudes)) {
        return false;
    }
    /* Bare levels count the unit of the plan, and surface_settle_units warns of that. */
    const struct unit *in_plan = table->columns[columns[EAST]].heading.unit;
    table->usual_unit = in_plan == unit_metre ? NULL : in_plan;
    bool read = table_use(table, fields, AXES);
    bool names_unit = table->columns[columns[LEVEL]].heading.unit || fields[LEVEL].cells_unit;
    surface->units[0] = fields[EAST].unit_is_assumed ? NULL : fields[EAST].unit;
    surface->units[1] = names_unit ? fields[LEVEL].unit : NULL;
    text_append(surface->part, sizeof surface->part,
                "east, north and elevation from columns %zu, %zu and %zu", columns[EAST] + 1,
                columns[NORTH] + 1, columns[LEVEL] + 1);
    read = read && surface_take_system(surface, claim);
    while (read && table_next(table)) {
        read = take_point(table, fields, surface);
    }
    return read && !table->failed && (surface->point_count == 0 || find_grid(surface)) &&
           (surface->grid.columns ? fill_grid : scatter)(surface);
}

/* ---- Choosing the columns ---- */

/* Any name that a profile's ground is known by will do. has_one_ground then looks for rivals. */
static size_t find_levels(struct table *table) {
    size_t found = table_find(table, "z zcoord z_coord z_coordinate point_z elevation elev level "
                                     "height h altitude alt rl ground_level reduced_level");
    found = found == NO_COLUMN ? headed_for(table, ROLE_GROUND) : found;
    return !table->header && table->width == AXES ? LEVEL : found;
}

/* A long table of three columns is points, even with a cell, unless its rows are asked for. */
static bool is_matrix(const struct table *table) {
    bool may_be_points = table->width == AXES && table->sample_count >= 9;
    return table->options->cell.given && (!may_be_points || table->options->first_row);
}

static bool check_columns(const struct profile_columns *chosen) {
    struct table *table = chosen->table;
    if (table->width < AXES) {
        return table_fail(table,
                          "a surface needs east, north and elevation, and this has only %zu "
                          "columns; for ground along a line, use {profile}",
                          table->width);
    }
    if (is_chosen(chosen, NO_COLUMN)) {
        return table_fail(table, "no columns are headed east, north and elevation; name them, as "
                                 "in {columns} 1,2,3, or for a bare matrix of heights give its "
                                 "spacing, as in {cell} 0.5");
    }
    return has_one_ground(chosen);
}

bool surface_table_read(struct source *source, struct surface *surface) {
    g_auto(text_table) table = {0};
    struct profile_columns chosen = {&table, FORM_SURVEY, .count = 0};
    if (!table_open(&table, source, surface->options, surface->diagnostics) ||
        !table_asked_columns(&table, AXES, AXES, chosen.columns, &chosen.count)) {
        return false;
    }
    if (chosen.count == 0) {
        table_find_plan(&table, chosen.columns);
        chosen.columns[LEVEL] = find_levels(&table);
        chosen.count = AXES;
        if ((!table.header || chosen.columns[EAST] == NO_COLUMN) && is_matrix(&table)) {
            return read_matrix(&table, surface);
        }
        if (table.failed || !check_columns(&chosen)) {
            return false;
        }
    }
    return read_points(&table, chosen.columns, surface);
}
