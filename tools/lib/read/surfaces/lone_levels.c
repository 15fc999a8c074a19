/* A surface's lowest or highest level may be an undeclared code for "no data". Taken for ground, it
 * would be a pit that every underside clears. */
#include "lib/read/no_data.h"
#include "lib/read/surfaces/readers.h"

#define LONE_CODE                                                                                  \
    "a level of %g %s, far from all others, is a code for no data; leave such points out "

static size_t count_levels(const struct surface *surface) {
    return surface->heights ? (size_t)surface->grid.columns * surface->grid.rows
                            : surface->point_count;
}

/* NaN if it is missing. */
static double level_at(const struct surface *surface, size_t i) {
    if (!surface->heights) {
        return surface->points[i].z;
    }
    return surface->heights[i] == TRUNDLE_NO_HEIGHT ? NAN : metres_of(surface->heights[i]);
}

/* Level ground is not alone, at any level. */
static bool is_alone(const struct surface *surface, double level) {
    bool has_others = false;
    for (size_t i = 0; i < count_levels(surface); i++) {
        double apart = fabs(level_at(surface, i) - level);
        if (apart > 0 && apart <= NO_DATA_CLIFF) {
            return false;
        }
        has_others |= apart > 0;
    }
    return has_others;
}

static void drop_level(struct surface *surface, double level) {
    size_t kept = 0;
    for (size_t i = 0; i < count_levels(surface); i++) {
        if (surface->heights && level_at(surface, i) == level) {
            surface->heights[i] = TRUNDLE_NO_HEIGHT;
        } else if (!surface->heights && level_at(surface, i) != level) {
            surface->points[kept++] = surface->points[i];
        }
    }
    surface->point_count = kept;
}

bool surface_drop_lone_code(struct surface *surface, double level, bool *has_dropped) {
    const double unit = unit_in_metres(surface->units[1]);
    const double written = round(100 * level / (surface->system.counts_depth ? -unit : unit)) / 100;
    if (surface->is_greyscale || !(is_no_data_code(written) || looks_like_no_data_code(written)) ||
        !is_alone(surface, level)) {
        return true;
    }
    const char *name = surface->units[1]->name;
    if (surface->triangle_count > 0 || surface->break_count > 0) {
        return read_fail(surface, LONE_CODE "of the file", written, name);
    }
    if (!surface->options->skip_missing) {
        return read_fail(surface, LONE_CODE "with {skip-missing}", written, name);
    }
    drop_level(surface, level);
    *has_dropped = true;
    return true;
}
