/* A* over square cells, outward from the target, and resumed whenever a cell that it has not yet
 * settled is asked about (Silver's reverse resumable A*). So it looks at little of a large site.
 *
 * A cell is open if the vehicle can stand there at one of a few headings, with no step that is too
 * high between its wheels. That is only a guess, so any other is dear to cross, and never
 * forbidden. */
#include "lib/route/planner.h"

#include <string.h>

#define CELL 0.5          /* of the vehicle's size */
#define COST_OF_CLOSED 20 /* times that of an open cell */
#define COST_OF_STEP 2000 /* the same, for going up one that is too high */
#define HASTE 1.05        /* breaks the ties between ways of one length, which would all be tried */
#define MOST_CELLS 200000U /* after which it answers only for those that it has settled */

enum { HEADINGS = 8, SAMPLES_ON_A_LINE = 16 };

/* ---- Entries ---- */

static guint hash_entry(gconstpointer pointer) {
    const struct search_entry *entry = pointer;
    guint hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(entry->cell); i++) {
        hash = hash * 1000003U + (guint)entry->cell[i];
    }
    return hash;
}

static gboolean is_same_cell(gconstpointer a, gconstpointer b) {
    const struct search_entry *first = a;
    const struct search_entry *second = b;
    return memcmp(first->cell, second->cell, sizeof first->cell) == 0;
}

static gint compare_entries(gconstpointer a, gconstpointer b, gpointer unused) {
    (void)unused;
    const struct search_entry *first = a;
    const struct search_entry *second = b;
    if (first->priority != second->priority) {
        return first->priority < second->priority ? -1 : 1;
    }
    return (first->serial > second->serial) - (first->serial < second->serial);
}

GHashTable *entry_table_new(GDestroyNotify free_entry) {
    return g_hash_table_new_full(hash_entry, is_same_cell, free_entry, NULL);
}

GSequenceIter *entry_push(GSequence *queue, struct search_entry *entry) {
    return g_sequence_insert_sorted(queue, entry, compare_entries, NULL);
}

void *entry_pop(GSequence *queue) {
    if (g_sequence_is_empty(queue)) {
        return NULL;
    }
    GSequenceIter *first = g_sequence_get_begin_iter(queue);
    void *entry = g_sequence_get(first);
    g_sequence_remove(first);
    return entry;
}

/* ---- The guide ---- */

struct guide_cell {
    struct search_entry entry;
    double distance; /* the least so far */
    GSequenceIter *queued;
    bool is_open, is_settled;
};

/* Places are those of the middle of the wheelbase. Cell 0, 0 is centred on the target. */
struct guide {
    const struct planner *planner;
    struct vector target, source;
    double spacing;
    double first_heading;
    int climb; /* what high_step gives, going outward, where the vehicle would climb */
    GHashTable *cells;
    GSequence *queue;
};

static struct vector middle_of(const struct planner *planner, const struct course_pose *pose) {
    return point_ahead(pose, planner->kinematics.drawbars[0] / 2);
}

static struct vector centre_of(const struct guide *guide, const struct guide_cell *cell) {
    struct vector cells = {cell->entry.cell[0], cell->entry.cell[1]};
    return plus(guide->target, scaled(cells, guide->spacing));
}

/* On a straight line: 1 if there is a step up that is too high, -1 for such a drop, or else 0. */
static int high_step(const struct planner *planner, struct vector from, struct vector to) {
    const trundle_surface_scene *scene = planner->lone_train.scene;
    const double limit = planner->check.max_steps[0][TRUNDLE_FRONT_LEFT];
    const double run = norm(minus(to, from)) / (double)SAMPLES_ON_A_LINE;
    double last = height_under(scene, from);
    if (!(fabs(height_under(scene, to) - last) > limit / 2)) {
        return 0;
    }
    double step = 0;
    for (int i = 1; i <= SAMPLES_ON_A_LINE && fabs(step) <= limit; i++) {
        double level =
            height_under(scene, between(from, to, (double)i / (double)SAMPLES_ON_A_LINE));
        step = fabs(level - last) > run ? step + level - last : 0;
        last = level;
    }
    return (step > limit) - (step < -limit);
}

/* Between two wheels that are so far either side of the middle. */
static bool has_high_step(const struct planner *planner, struct vector middle, struct vector half) {
    return high_step(planner, minus(middle, half), plus(middle, half)) != 0;
}

static bool is_open_at(const struct guide *guide, struct vector middle) {
    const struct planner *planner = guide->planner;
    const struct vector wheel = {planner->kinematics.drawbars[0] / 2,
                                 metres_of(planner->lone_train.scene->vehicle.track) / 2};
    for (int i = 0; i < HEADINGS; i++) {
        double heading = guide->first_heading + M_PI * i / (double)HEADINGS + M_PI * (i % 2);
        struct vector along = {cos(heading), sin(heading)};
        struct vector rear = minus(middle, scaled(along, wheel.x));
        struct course_pose pose = kinematics_pose(&planner->lone_kinematics, rear, &heading);
        if (!has_high_step(planner, middle, turned(wheel, along)) &&
            !has_high_step(planner, middle, turned((struct vector){wheel.x, -wheel.y}, along)) &&
            can_stand(&planner->lone, &pose)) {
            return true;
        }
    }
    return false;
}

static struct guide_cell *cell_at(struct guide *guide, int32_t east, int32_t north) {
    const struct search_entry key = {.cell = {east, north},
                                     .serial = g_hash_table_size(guide->cells)};
    struct guide_cell *cell = g_hash_table_lookup(guide->cells, &key);
    if (!cell) {
        cell = g_new(struct guide_cell, 1);
        *cell = (struct guide_cell){.entry = key, .distance = INFINITY};
        cell->is_open = is_open_at(guide, centre_of(guide, cell));
        g_hash_table_add(guide->cells, cell);
    }
    return cell;
}

static void reach(struct guide *guide, struct guide_cell *cell, double distance) {
    if (!cell->is_settled && distance < cell->distance) {
        if (cell->queued) {
            g_sequence_remove(cell->queued);
        }
        /* The least that eight ways of moving can take from there to the source. */
        struct vector rest = minus(guide->source, centre_of(guide, cell));
        double shorter = lesser(fabs(rest.x), fabs(rest.y));
        cell->distance = distance;
        cell->entry.priority =
            distance + HASTE * (fabs(rest.x) + fabs(rest.y) - (2 - M_SQRT2) * shorter);
        cell->queued = entry_push(guide->queue, &cell->entry);
    }
}

static void settle_next(struct guide *guide) {
    struct guide_cell *cell = entry_pop(guide->queue);
    cell->is_settled = true;
    for (int32_t east = -1; east <= 1; east++) {
        for (int32_t north = -1; north <= 1; north++) {
            struct guide_cell *next =
                cell_at(guide, cell->entry.cell[0] + east, cell->entry.cell[1] + north);
            double length = guide->spacing * (east && north ? M_SQRT2 : 1);
            bool climbs = !next->is_settled && !(cell->is_open && next->is_open) &&
                          high_step(guide->planner, centre_of(guide, cell),
                                    centre_of(guide, next)) == guide->climb;
            double cost = next->is_open ? 1 : COST_OF_CLOSED;
            reach(guide, next, cell->distance + length * (climbs ? COST_OF_STEP : cost));
        }
    }
}

struct guide *guide_new(const struct planner *planner, bool is_to_goal) {
    const struct course_pose *target = is_to_goal ? &planner->goal : &planner->start;
    const struct course_pose *source = is_to_goal ? &planner->start : &planner->goal;
    struct guide *guide = g_new(struct guide, 1);
    *guide = (struct guide){.planner = planner,
                            .target = middle_of(planner, target),
                            .source = middle_of(planner, source),
                            .spacing = CELL * planner->size,
                            .first_heading = target->headings[0],
                            .climb = is_to_goal ? -1 : 1,
                            .cells = entry_table_new(g_free),
                            .queue = g_sequence_new(NULL)};
    reach(guide, cell_at(guide, 0, 0), 0);
    return guide;
}

void guide_free(struct guide *guide) {
    g_sequence_free(guide->queue);
    g_hash_table_destroy(guide->cells);
    g_free(guide);
}

double guide_distance(struct guide *guide, const struct course_pose *pose) {
    struct vector cells =
        scaled(minus(middle_of(guide->planner, pose), guide->target), 1 / guide->spacing);
    const struct guide_cell *cell =
        cell_at(guide, (int32_t)lround(cells.x), (int32_t)lround(cells.y));
    while (cell->is_open && !cell->is_settled && g_hash_table_size(guide->cells) < MOST_CELLS) {
        settle_next(guide);
    }
    return cell->is_open && cell->is_settled ? cell->distance : NAN;
}
