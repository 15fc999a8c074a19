/* frame.c in float, on the exact method's pose. Each wheel's spin adds up the chords between its
 * centres, as a game would have it, which is cheaper than the length of the path and less exact. */
#include "verify/benchmark/frame.h"
#include "verify/benchmark/methods/float_pose.h"
#include "verify/benchmark/scene_method.h"
#include "verify/newton/newton.h"

enum { UNDERSIDE_POINTS = 4, GAP_ROUNDS = 2 };

static struct newton_scene converted;
static struct float_vector points[SCENE_MAX_POINTS];
static struct float_vector underside[UNDERSIDE_POINTS]; /* from the rear centre */
static float position;

static struct textbook_float_pose placed;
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

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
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

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    position = (float)x / Q16_ONE;
    return TRUNDLE_OK;
}

static trundle_status start(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    load(scene, x, pose);
    float_frame(scene, x, pose);
    trundle_status status = trundle_place(scene, x, pose);
    rear_spin = (float)spin_so_far(scene, &pose->rear) / Q16_ONE;
    front_spin = (float)spin_so_far(scene, &pose->front) / Q16_ONE;
    return status;
}

static void store(struct trial_result *result) {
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

const struct scene_method method = {
    .open = open_scene, .start = start, .load = load, .store = store};
