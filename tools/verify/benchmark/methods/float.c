/* The peers in floating point, which trundle-compare measures too. */
#include "verify/benchmark/trial.h"
#include "verify/newton/newton.h"
#include "verify/newton/surface.h"

static struct newton_scene converted;
static struct float_vector points[SCENE_MAX_POINTS];
static float position;
static struct textbook_float_pose placed;

static void convert_scene(void) {
    newton_load(&converted, &line_scene, points);
}

static void load_position(void) {
    position = (float)trial.x / Q16_ONE;
}

static void store_placed(void) {
    const struct float_vector found[] = {placed.rear.centre, placed.front.centre,
                                         placed.rear.contact, placed.front.contact};
    for (int i = 0; i < 4; i++) {
        store_float(found[i].x);
        store_float(found[i].y);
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

/* Its flash is that of waves alone or of a profile alone, as with the core. */
static void open_newton(void) {
    convert_scene();
    trial.method.symbols = described->ground.points ? "newton_profile_rest newton_profile_reach"
                                                    : "newton_waves_rest newton_waves_reach";
    trial.method.along = described->traits & BY_CENTRE ? at_centre : at_contact;
}

/* ---- The textbook's ---- */

static float contact;

static trundle_status place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    textbook_float_place(&converted.given, contact, &placed);
    return TRUNDLE_OK;
}

/* Where a scene gives the centre, the rear contact is found free of charge. */
static void load_contact(void) {
    load_position();
    contact = described->traits & BY_CENTRE
                  ? textbook_float_contact_under(&converted.given, position)
                  : position;
}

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

line_call float_frame;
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

static void open_frame(void) {
    convert_scene();
    for (int i = 0; i < UNDERSIDE_POINTS; i++) {
        trundle_point point = described->vehicle.underside[i];
        underside[i] = (struct float_vector){
            (float)point.x / Q16_ONE, (float)(point.y - described->vehicle.radius) / Q16_ONE};
    }
}

static void start_frame(void) {
    load_position();
    float_frame(NULL, 0, NULL);
    trundle_place(&line_scene, trial.x, &trial.pose);
    rear_spin = (float)spin_so_far(&trial.pose.rear) / Q16_ONE;
    front_spin = (float)spin_so_far(&trial.pose.front) / Q16_ONE;
}

static void store_frame(void) {
    store_placed();
    store_float(pitch);
    store_float(clearance);
    store_float(rear_spin);
    store_float(front_spin);
}

/* ---- On a surface ---- */

static struct newton_surface surface;
static float given_x, given_z, given_heading;
static struct newton_stance stance;

static trundle_status place_on_surface(const trundle_surface_scene *scene,
                                       const trundle_placement *placement,
                                       trundle_surface_pose *pose) {
    (void)scene, (void)placement, (void)pose;
    return newton_surface_place(&surface, given_x, given_z, given_heading, &stance) ? TRUNDLE_OK
                                                                                    : TRUNDLE_STEEP;
}

static void open_surface(void) {
    static NOT_ZEROED float heights[TERRAIN_MOST_NODES];
    newton_surface_load(&surface, &described->map, &described->vehicle, heights);
}

static void load_placement(void) {
    given_x = (float)trial.stance->placement.x / Q16_ONE;
    given_z = (float)trial.stance->placement.z / Q16_ONE;
    given_heading = (float)trial.stance->placement.heading / Q16_ONE;
}

static void store_centres(void) {
    for (int i = 0; i < 4; i++) {
        store_float(stance.centres[i].x);
        store_float(stance.centres[i].y);
        store_float(stance.centres[i].z);
    }
}

const struct method methods[] = {
    {"newton-float", "pose", "", IS_EASY, .is_peer = true, .along = at_centre, .open = open_newton,
     .load = load_position, .store = store_placed},
    {"textbook-float", "pose", "textbook_float_place", IS_PLAIN, .is_peer = true, .along = place,
     .open = convert_scene, .load = load_contact, .store = store_placed},
    {"frame-float", "frame", "float_frame", FOR_GAMES | IS_EASY, .is_peer = true,
     .along = float_frame, .open = open_frame, .start = start_frame, .load = load_position,
     .store = store_frame},
    {"newton-float", "stance", "newton_surface_place", IS_PLAIN | IS_EASY, .is_peer = true,
     .over = place_on_surface, .open = open_surface, .load = load_placement,
     .store = store_centres},
    {0}};
