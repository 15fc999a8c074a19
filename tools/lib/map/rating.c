#include "lib/map/rating.h"

#include "lib/base/parallel.h"
#include "lib/site/job.h"

/* A thread takes this many at a time. */
enum { NODES_IN_A_RUN = 32 };

/* A heading, and the way from a node to the rear axle when the wheelbase is centred on it. */
struct map_heading {
    q16 angle;
    trundle_q32 x, z;
};

struct map_band {
    const struct map_rating *rating;
    struct map_heading headings[MAP_MAX_HEADINGS];
    size_t first_node, node_count;
    float *values;
};

static q16 rounded(trundle_q32 value) {
    return (q16)((value + Q16_ONE / 2) >> 16);
}

/* In metres; NaN if the pose is off the surface. */
static double clearance_at(const struct job *job, trundle_placement placement) {
    struct standing standing;
    stand_at(job, &placement, NULL, &standing);
    if (standing.status == STANDING_OFF) {
        return NAN;
    }
    if (standing.status != STANDING_OK || !standing_is_within_limits(&standing, job->rig)) {
        return MAP_BLOCKED;
    }
    return metres_of(standing.clearance);
}

static double rate_node(const struct map_band *band, size_t node) {
    const struct map_rating *rating = band->rating;
    uint32_t columns = rating->grid.columns;
    q16 node_x = 0;
    q16 node_z = 0;
    if (!surface_node(&rating->job->surface, &rating->grid, (uint32_t)(node % columns),
                      (uint32_t)(node / columns), &node_x, &node_z)) {
        return NAN;
    }
    trundle_q32 x = (trundle_q32)node_x * Q16_ONE;
    trundle_q32 z = (trundle_q32)node_z * Q16_ONE;
    double worst = INFINITY;
    double best = -INFINITY;
    double passes = 0;
    for (uint32_t i = 0; i < rating->headings; i++) {
        const struct map_heading *heading = &band->headings[i];
        double clearance =
            clearance_at(rating->job, (trundle_placement){.x = rounded(x + heading->x),
                                                          .z = rounded(z + heading->z),
                                                          .heading = heading->angle});
        if (isnan(clearance)) {
            return NAN;
        }
        worst = lesser(worst, clearance);
        best = greater(best, clearance);
        passes += clearance >= map_pass_mark(rating);
    }
    if (rating->value == MAP_SHARE) {
        return passes / rating->headings;
    }
    return rating->value == MAP_WORST ? worst : best;
}

static void rate_run(void *context, size_t run, size_t worker) {
    const struct map_band *band = context;
    const struct grid *map = &band->rating->grid;
    size_t first = run * NODES_IN_A_RUN;
    for (size_t i = first; i < first + NODES_IN_A_RUN && i < band->node_count; i++) {
        band->values[i] = (float)rate_node(band, band->first_node + i);
    }
    if (worker == 0 && band->rating->show_progress) {
        band->rating->show_progress(band->first_node + first, (uint64_t)map->columns * map->rows);
    }
}

void map_rate_rows(const struct map_rating *rating, uint32_t first_row, uint32_t row_count,
                   float *values) {
    size_t columns = rating->grid.columns;
    struct map_band band = {
        .rating = rating, .first_node = first_row * columns, .node_count = row_count * columns};
    band.values = values;
    double half_wheelbase = metres_of(rating->job->surface_scene.vehicle.wheelbase) / 2;
    for (uint32_t i = 0; i < rating->headings; i++) {
        double angle = 2 * M_PI * i / rating->headings;
        band.headings[i] = (struct map_heading){(q16)lround(angle * Q16_ONE),
                                                llround(ldexp(-half_wheelbase * cos(angle), 32)),
                                                llround(ldexp(half_wheelbase * sin(angle), 32))};
    }
    parallel_for((band.node_count + NODES_IN_A_RUN - 1) / NODES_IN_A_RUN, rate_run, &band);
}
