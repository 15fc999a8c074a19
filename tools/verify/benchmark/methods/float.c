/* The peers in floating point, which trundle-compare measures too. */
#include "verify/benchmark/methods/method.h"
#include "verify/newton/newton.h"
#include "verify/newton/surface.h"

static struct newton_scene converted;
static struct float_vector points[SCENE_MAX_POINTS];
static float position;
static struct textbook_float_pose placed;

static void store_pose(struct trial_result *result) {
    const struct float_vector found[] = {placed.rear.centre, placed.front.centre,
                                         placed.rear.contact, placed.front.contact};
    for (int i = 0; i < 4; i++) {
        result_add_float(result, found[i].x);
        result_add_float(result, found[i].y);
    }
}

/* ---- The exact method ---- */

static trundle_status at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    placed.rear = newton_waves_touch(&converted, position);
    return newton_reach(&converted, &placed) ? TRUNDLE_OK : TRUNDLE_OUT_OF_REACH;
}

static trundle_status at_centre(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    placed.rear = newton_rest(&converted, position);
    return newton_reach(&converted, &placed) ? TRUNDLE_OK : TRUNDLE_OUT_OF_REACH;
}

static scene_call *open_newton_float(const struct bench_scene *scene, struct trial *opened) {
    if (!scene->suits_soft_float) {
        return NULL;
    }
    newton_load(&converted, &(trundle_scene){.ground = scene->ground, .vehicle = scene->vehicle},
                points);
    /* Of waves alone or of a profile alone, as with the core. */
    opened->symbols[0] = scene->ground.points ? "newton_profile_rest newton_profile_reach"
                                              : "newton_waves_rest newton_waves_reach";
    opened->symbols[1] = "";
    return scene->by_contact ? at_contact : at_centre;
}

static trundle_status load_position(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    position = (float)x / Q16_ONE;
    return TRUNDLE_OK;
}

const struct scene_method newton_float_method = {
    .open = open_newton_float, .load = load_position, .store = store_pose};

/* ---- The textbook's. Where a scene gives the centre, its rear contact is found free of charge
 * ---- */

static bool by_contact;
static float contact;

static trundle_status place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    textbook_float_place(&converted.given, contact, &placed);
    return TRUNDLE_OK;
}

static scene_call *open_textbook_float(const struct bench_scene *scene, struct trial *opened) {
    const trundle_scene described = {.ground = scene->plain, .vehicle = scene->vehicle};
    textbook_float_load(&converted.given, &described, points);
    by_contact = scene->by_contact;
    opened->symbols[0] = "textbook_float_place";
    opened->symbols[1] = "";
    return scene->ground.kind == scene->plain.kind ? place : NULL;
}

static trundle_status load_textbook_float(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    float position = (float)x / Q16_ONE;
    contact = by_contact ? position : textbook_float_contact_under(&converted.given, position);
    return TRUNDLE_OK;
}

const struct scene_method textbook_float_method = {
    .open = open_textbook_float, .load = load_textbook_float, .store = store_pose};

/* ---- A frame in float, on the exact method's pose ---- */

enum { UNDERSIDE_POINTS = 4, GAP_ROUNDS = 2 };

static struct float_vector underside[UNDERSIDE_POINTS]; /* from the rear centre */

static float rear_spin, front_spin, pitch, clearance;

/* The least gap over a straight edge is at an end, or where the waves are as steep as the edge. */
static float gap_over_waves(struct float_vector a, struct float_vector b) {
    float slope = (b.y - a.y) / (b.x - a.x);
    struct newton_sample last = newton_sample_waves(&converted, a.x);
    float least = a.y - last.height;
    for (float from = a.x; from < b.x;) {
        float to = float_lesser(from + converted.feature, b.x);
        struct newton_sample next = newton_sample_waves(&converted, to);
        least = float_lesser(least, a.y + slope * (to - a.x) - next.height);
        bool has_crest = last.slope > slope && next.slope < slope;
        float x = from + (to - from) * (last.slope - slope) / (last.slope - next.slope);
        for (int round = 0; has_crest && round < GAP_ROUNDS; round++) {
            struct newton_sample crest = newton_sample_waves(&converted, x);
            least = float_lesser(least, a.y + slope * (x - a.x) - crest.height);
            x = float_lesser(to, float_greater(from, x - (crest.slope - slope) / crest.bend));
        }
        from = to;
        last = next;
    }
    return least;
}

/* Over the line that ends at point `to`. */
static float gap_over_line(const struct float_vector *to, struct float_vector point) {
    return point.y - to->y - (point.x - to->x) * (to->y - to[-1].y) / (to->x - to[-1].x);
}

/* It is at an end, or over a point. The car keeps well within the profile. */
static float gap_over_points(struct float_vector a, struct float_vector b) {
    float slope = (b.y - a.y) / (b.x - a.x);
    const struct float_vector *point = points + newton_points_before(&converted, a.x);
    float least = gap_over_line(point, a);
    for (; point->x < b.x; point++) {
        least = float_lesser(least, a.y + slope * (point->x - a.x) - point->y);
    }
    return float_lesser(least, gap_over_line(point, b));
}

static float find_clearance(float cosine, float sine) {
    float least = INFINITY;
    struct float_vector last = {0, 0};
    for (int i = 0; i < UNDERSIDE_POINTS; i++) {
        struct float_vector next = {
            placed.rear.centre.x + cosine * underside[i].x - sine * underside[i].y,
            placed.rear.centre.y + sine * underside[i].x + cosine * underside[i].y};
        if (i > 0) {
            least = float_lesser(least, converted.given.points ? gap_over_points(last, next)
                                                               : gap_over_waves(last, next));
        }
        last = next;
    }
    return least;
}

/* A spin adds up the chords between a wheel's centres, as a game would have it, which is cheaper
 * than the length of the path and less exact. */
static float turn_between(struct float_vector a, struct float_vector b) {
    return sqrtf((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)) / converted.given.radius;
}

scene_call float_frame;
trundle_status float_frame(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    const struct textbook_float_pose before = placed;
    placed.rear = newton_rest(&converted, position);
    if (!newton_reach(&converted, &placed)) {
        return TRUNDLE_OUT_OF_REACH;
    }
    rear_spin += turn_between(before.rear.centre, placed.rear.centre);
    front_spin += turn_between(before.front.centre, placed.front.centre);
    float run = placed.front.centre.x - placed.rear.centre.x;
    float rise = placed.front.centre.y - placed.rear.centre.y;
    pitch = atan2f(rise, run);
    clearance = find_clearance(run / converted.given.wheelbase, rise / converted.given.wheelbase);
    return TRUNDLE_OK;
}

static scene_call *open_frame_float(const struct bench_scene *scene, struct trial *opened) {
    if (!scene->is_for_games || !scene->suits_soft_float) {
        return NULL;
    }
    newton_load(&converted, &(trundle_scene){.ground = scene->ground, .vehicle = scene->vehicle},
                points);
    for (int i = 0; i < UNDERSIDE_POINTS; i++) {
        trundle_point point = scene->vehicle.underside[i];
        underside[i] = (struct float_vector){(float)point.x / Q16_ONE,
                                             (float)(point.y - scene->vehicle.radius) / Q16_ONE};
    }
    opened->task = "frame";
    opened->symbols[0] = "float_frame";
    opened->symbols[1] = "";
    return float_frame;
}

static trundle_status start_frame_float(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    load_position(scene, x, pose);
    float_frame(scene, x, pose);
    trundle_status status = trundle_place(scene, x, pose);
    rear_spin = (float)spin_so_far(scene, &pose->rear) / Q16_ONE;
    front_spin = (float)spin_so_far(scene, &pose->front) / Q16_ONE;
    return status;
}

static void store_frame_float(struct trial_result *result) {
    const float values[FRAME_VALUES] = {placed.rear.centre.x,
                                        placed.rear.centre.y,
                                        placed.front.centre.x,
                                        placed.front.centre.y,
                                        pitch,
                                        clearance,
                                        rear_spin,
                                        front_spin};
    for (int i = 0; i < FRAME_VALUES; i++) {
        result_add_float(result, values[i]);
    }
}

const struct scene_method frame_float_method = {.open = open_frame_float,
                                                .start = start_frame_float,
                                                .load = load_position,
                                                .store = store_frame_float};

/* ---- The core's solver for a surface, in float ---- */

static struct newton_surface surface;
/* Not zeroed at start-up, which would be most of a traced run. */
static __attribute__((section(".noinit"))) float heights[TERRAIN_MOST_NODES];
static float given_x, given_z, given_heading;
static struct newton_stance stance;

static trundle_status place_on_surface(const trundle_surface_scene *scene,
                                       const trundle_placement *placement,
                                       trundle_surface_pose *pose) {
    (void)scene, (void)placement, (void)pose;
    return newton_surface_place(&surface, given_x, given_z, given_heading, &stance) ? TRUNDLE_OK
                                                                                    : TRUNDLE_STEEP;
}

static surface_call *open_newton_float_surface(const struct bench_terrain *terrain,
                                               struct trial *opened) {
    if (!terrain->is_gentle || !terrain->is_plain) {
        return NULL;
    }
    newton_surface_load(&surface, &terrain->map, &terrain->vehicle, heights);
    opened->task = "stance";
    opened->symbols[0] = "newton_surface_place";
    return place_on_surface;
}

static void load_newton_float_surface(const trundle_surface_scene *scene, uint32_t call,
                                      const trundle_surface_pose *pose) {
    (void)scene, (void)call;
    given_x = (float)pose->placement.x / Q16_ONE;
    given_z = (float)pose->placement.z / Q16_ONE;
    given_heading = (float)pose->placement.heading / Q16_ONE;
}

static void store_newton_float_surface(const trundle_surface_pose *pose,
                                       struct trial_result *result) {
    (void)pose;
    for (int i = 0; i < 4; i++) {
        result_add_float(result, stance.centres[i].x);
        result_add_float(result, stance.centres[i].y);
        result_add_float(result, stance.centres[i].z);
    }
}

const struct surface_method newton_float_surface_method = {.open = open_newton_float_surface,
                                                           .load = load_newton_float_surface,
                                                           .store = store_newton_float_surface};
