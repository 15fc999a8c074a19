/* A* over square cells, outward from the target, and resumed whenever a cell that it has not yet
 * settled is asked about (Silver's reverse resumable A*). So it looks at little of a large site.
 *
 * A cell is open if the vehicle can stand at its centre at one of a few headings, with no step that
 * is too high between its wheels. A hop into or out of any other is *narrow*, and dear. A strict
 * guide makes one only if the vehicle can also stand somewhere on the side that the two cells
 * share. Cells are smaller than the vehicle is wide, so that never leads through a wall. But it may
 * miss a way that is very tight, and then a lenient guide is needed. */
#include "lib/route/planner.h"

#include <string.h>

#define COST_OF_NARROW 20 /* times that of a hop between open cells */
#define HASTE 1.05        /* breaks the ties between ways of one length, which would all be tried */
#define MOST_CELLS 200000U /* after which it answers only for those that it has settled */

enum { HEADINGS = 8, SAMPLES_ON_A_LINE = 16, HOPS_BETWEEN_PROGRESS = 1000 };

/* On a side. Walls rule most places out cheaply, and rough ground does not. */
enum { PLACES_AMONG_WALLS = 7, PLACES_ELSEWHERE = 3 };

/* Hops from a narrow, within which a pose is about to go through it. */
enum { APPROACH = 4 };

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

/* ---- Cells ---- */

struct guide_cell {
    struct search_entry entry;
    double distance;  /* until it is settled, the least that is sure */
    int since_narrow; /* hops */
    bool is_open, is_settled;
};

struct hop {
    struct search_entry entry;
    const struct guide_cell *from;
    struct guide_cell *to;
    double distance;
};

/* Places are those of the middle of the wheelbase. Cell 0, 0 is centred on the target. */
struct guide {
    const struct planner *planner;
    struct vector target, source;
    double spacing;
    double first_heading;
    double least_to_wall; /* that any pose keeps its middle from one */
    int climb;            /* what high_step gives, going outward, where the vehicle would climb */
    bool is_strict;
    GHashTable *cells;
    GSequence *hops;
    size_t hop_count;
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

/* At one of a few headings. */
static bool can_stand_over(const struct guide *guide, struct vector middle) {
    const struct planner *planner = guide->planner;
    const struct walls *walls = planner->check.passage.walls;
    if (walls && walls_distance(walls, &middle, 1, NULL) < guide->least_to_wall) {
        return false;
    }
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
    const struct search_entry key = {.cell = {east, north}};
    struct guide_cell *cell = g_hash_table_lookup(guide->cells, &key);
    if (!cell) {
        cell = g_new(struct guide_cell, 1);
        *cell = (struct guide_cell){.entry = key, .distance = INFINITY};
        cell->is_open = can_stand_over(guide, centre_of(guide, cell));
        g_hash_table_add(guide->cells, cell);
    }
    return cell;
}

static struct guide_cell *cell_under(struct guide *guide, struct vector middle) {
    struct vector cells = scaled(minus(middle, guide->target), 1 / guide->spacing);
    return cell_at(guide, (int32_t)lround(cells.x), (int32_t)lround(cells.y));
}

/* ---- Hops ---- */

static bool is_narrow(const struct hop *hop) {
    return !hop->from->is_open || !hop->to->is_open;
}

/* This is slow, so it waits until the hop's turn comes. */
static bool can_squeeze(const struct guide *guide, const struct hop *hop) {
    const struct vector from = centre_of(guide, hop->from);
    const struct vector to = centre_of(guide, hop->to);
    if (isnan(height_under(guide->planner->lone_train.scene, to)) ||
        high_step(guide->planner, from, to) == guide->climb) {
        return false;
    }
    const struct vector side = {from.y - to.y, to.x - from.x};
    const int places = guide->planner->check.passage.walls ? PLACES_AMONG_WALLS : PLACES_ELSEWHERE;
    bool fits = !guide->is_strict;
    for (int i = 0; i < places && !fits; i++) {
        double share = remainder(i / (double)places, 1);
        fits = can_stand_over(guide, plus(between(from, to, 0.5), scaled(side, share)));
    }
    return fits;
}

static void add_hop(struct guide *guide, const struct guide_cell *from, int east, int north) {
    const int32_t *at = from->entry.cell;
    struct hop hop = {.from = from, .to = cell_at(guide, at[0] + east, at[1] + north)};
    hop.distance = from->distance +
                   guide->spacing * hypot(east, north) * (is_narrow(&hop) ? COST_OF_NARROW : 1);
    if (hop.to->is_settled || hop.distance >= hop.to->distance) {
        return;
    }
    /* A wall could lie between two open cells that meet only at a corner. */
    if (east && north &&
        (is_narrow(&hop) || !cell_at(guide, at[0] + east, at[1])->is_open ||
         !cell_at(guide, at[0], at[1] + north)->is_open)) {
        return;
    }
    hop.to->distance = is_narrow(&hop) ? hop.to->distance : hop.distance;

    /* The least that eight ways of moving can take from there to the source. */
    struct vector rest = minus(guide->source, centre_of(guide, hop.to));
    double shorter = lesser(fabs(rest.x), fabs(rest.y));
    hop.entry.priority =
        hop.distance + HASTE * (fabs(rest.x) + fabs(rest.y) - (2 - M_SQRT2) * shorter);
    hop.entry.serial = guide->hop_count++;
    entry_push(guide->hops, g_memdup2(&hop, sizeof hop));
}

static void settle(struct guide *guide, struct guide_cell *cell, double distance,
                   int since_narrow) {
    cell->is_settled = true;
    cell->distance = distance;
    cell->since_narrow = since_narrow;
    for (int east = -1; east <= 1; east++) {
        for (int north = -1; north <= 1; north++) {
            add_hop(guide, cell, east, north);
        }
    }
}

/* False if there is none, or the guide is full. */
static bool take_hop(struct guide *guide) {
    g_autofree struct hop *hop =
        g_hash_table_size(guide->cells) < MOST_CELLS ? entry_pop(guide->hops) : NULL;
    if (hop && !hop->to->is_settled && (!is_narrow(hop) || can_squeeze(guide, hop))) {
        settle(guide, hop->to, hop->distance, is_narrow(hop) ? 0 : hop->from->since_narrow + 1);
    }
    return hop != NULL;
}

/* ---- The guide ---- */

struct guide *guide_new(const struct planner *planner, bool is_to_goal, bool is_strict) {
    const struct course_pose *target = is_to_goal ? &planner->goal : &planner->start;
    const struct course_pose *source = is_to_goal ? &planner->start : &planner->goal;
    const struct passage_body body = passage_body(&planner->check.passage, 0);
    const double least_to_wall = 0.95 * lesser(body.high.z, body.length / 2);
    struct guide *guide = g_new(struct guide, 1);
    *guide =
        (struct guide){.planner = planner,
                       .target = middle_of(planner, target),
                       .source = middle_of(planner, source),
                       .spacing = CLAMP(1.8 * body.high.z, planner->size / 8, planner->size / 2),
                       .first_heading = target->headings[0],
                       .least_to_wall = least_to_wall + planner->check.margins[PASSAGE_BESIDE],
                       .climb = is_to_goal ? -1 : 1,
                       .is_strict = is_strict,
                       .cells = entry_table_new(g_free),
                       .hops = g_sequence_new(NULL)};
    settle(guide, cell_at(guide, 0, 0), 0, APPROACH);
    return guide;
}

void guide_free(struct guide *guide) {
    if (guide) {
        while (!g_sequence_is_empty(guide->hops)) {
            g_free(entry_pop(guide->hops));
        }
        g_sequence_free(guide->hops);
        g_hash_table_destroy(guide->cells);
        g_free(guide);
    }
}

/* They take turns, since the one that is shut in is soon done, and the other may never be. */
struct guide *guides_race(struct guide *const guides[2]) {
    for (size_t turn = 0;; turn++) {
        struct guide *guide = guides[turn % 2];
        if (turn % HOPS_BETWEEN_PROGRESS == 0) {
            show_progress(guide->planner);
        }
        if (cell_under(guide, guide->source)->is_settled || has_failed(guide->planner)) {
            return NULL;
        }
        if (!take_hop(guide)) {
            return guide;
        }
    }
}

bool guide_rules_out(struct guide *guide, const struct course_pose *pose) {
    const struct guide_cell *cell = cell_under(guide, middle_of(guide->planner, pose));
    return cell->is_open && !cell->is_settled;
}

struct guidance guide_ask(struct guide *guide, const struct course_pose *pose) {
    const struct guide_cell *cell = cell_under(guide, middle_of(guide->planner, pose));
    for (bool goes_on = cell->is_open; goes_on && !cell->is_settled;) {
        goes_on = take_hop(guide);
    }
    if (!cell->is_settled || !(cell->is_open || guide->is_strict)) {
        return (struct guidance){.distance = NAN};
    }
    return (struct guidance){cell->distance, guide->is_strict && cell->since_narrow < APPROACH};
}
