/* The search against a dense brute force, on seeded rigs, sites and courses of every kind.
 *
 * Usage: test_seeded_drives [DRIVES [FIRST_SEED]] */
#include "brute_force.h"
#include "lib/check/surface/search.h"
#include "seeded_surface.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* Poses in each step: one every 1/1,500 of a wheelbase, at least. */
enum { DENSITY = 96 };

enum { SPANS = 60 }; /* whose bounds are tried, in each drive */

/* m: how far a corner of a body may be from its true place, in each of two poses. */
#define CORE_ERROR (24.0 / Q16_ONE)

static size_t bounded_count;
static uint32_t drive_count = 21;
static uint32_t first_seed = 1;
static struct seeded_surface made;
static double wheelbase;
static double size; /* of the site, which is square */

static double any(double low, double high) {
    return made_between(&made, low, high);
}

static q16 any_length(double low, double high) {
    return rounded(wheelbase * any(low, high));
}

static struct vector any_direction(void) {
    double angle = made_chance(&made, 0.2) ? M_PI / 2 * floor(any(0, 4)) : any(-M_PI, M_PI);
    return (struct vector){cos(angle), sin(angle)};
}

static struct vector any_place(double wheelbases) {
    struct vector offset = scaled(any_direction(), wheelbase * wheelbases * sqrt(any(0, 1)));
    return plus((struct vector){size / 2, size / 2}, offset);
}

/* ---- Rigs ---- */

static void make_linkage(trundle_vehicle *vehicle, uint32_t kind) {
    vehicle->radius = any_length(0.08, 0.2);
    vehicle->front_radius = 0;
    if (kind == 1) {
        vehicle->suspension = &trundle_tandem;
        vehicle->tandem = 2 * vehicle->radius + any_length(0.01, 0.1);
        return;
    }
    vehicle->suspension = kind == 2 ? &trundle_rocker : &trundle_rocker_bogie;
    vehicle->steering = made_chance(&made, 0.5) ? TRUNDLE_STEER_SKID : TRUNDLE_STEER_CORNERS;
    vehicle->pivot = (trundle_point){any_length(0.45, 0.55), any_length(0.3, 0.5)};
    if (kind == 3) {
        vehicle->middle_axle = any_length(0.45, 0.55);
        vehicle->middle_track = vehicle->track + any_length(0, 0.2);
        vehicle->bogie.x = made_chance(&made, 0.5) ? any_length(0.7, 0.8) : any_length(0.2, 0.3);
        vehicle->bogie.y = any_length(0.2, 0.3);
    }
}

static void make_rig(uint32_t kind) {
    made_train(&made, wheelbase, made_chance(&made, 0.25) ? 1 + made_chance(&made, 0.3) : 0);
    trundle_vehicle *vehicle = &made.vehicle;
    vehicle->track = any_length(0.5, 1);
    if (kind > 0) {
        make_linkage(vehicle, kind);
    }
    if (vehicle->radius > 0 && trundle_front_radius(vehicle) > 0 && made_chance(&made, 0.5)) {
        vehicle->tyre = &trundle_wide_tyre;
        vehicle->tyre_width = any_length(0.02, 0.15);
    }
    vehicle->centre_of_mass = (trundle_point){any_length(0.3, 0.7), any_length(0.2, 0.5)};
    vehicle->max_step = made_chance(&made, 0.5) ? any_length(0.01, 0.12) : 0;
    trundle_trailer *trailer = &made.trailers[0];
    if (trailer->radius > 0 && made_chance(&made, 0.3)) {
        trailer->suspension = &trundle_tandem;
        trailer->tandem = 2 * trailer->radius + any_length(0.01, 0.05);
    }
}

/* ---- Sites ---- */

static struct made_mesh ground;
static struct made_mesh roof;

/* Kerbs, blocks, thin walls and posts. Those of a roof hang down from it. */
static void make_boxes(struct made_mesh *mesh, double tallest) {
    made_mesh_begin(mesh, size);
    for (int i = 0; i < 14; i++) {
        struct vector half = {exp(any(log(0.001), log(i < 2 ? 3 : 0.3))),
                              exp(any(log(0.001), log(i < 2 ? 3 : 0.3)))};
        made_mesh_box(mesh, any_place(2), any_direction(), scaled(half, wheelbase),
                      tallest * any(0.1, 1));
    }
    made_mesh_end(mesh);
}

static void make_ground(trundle_surface_scene *scene, uint32_t kind) {
    static const enum relief reliefs[] = {RELIEF_KERBS, RELIEF_NEEDLES, RELIEF_MODERATE};
    if (kind < 3) {
        uint32_t side = 2 * (uint32_t)any(70, 150);
        made_grid(&made, side, size / side, NULL);
        made_relief(&made, reliefs[kind], 0.12 * wheelbase);
        assert_int_equal(trundle_surface_prepare(scene, &made.map, &made.vehicle), TRUNDLE_OK);
    } else {
        make_boxes(&ground, wheelbase * (made_chance(&made, 0.2) ? 0.4 : 0.08));
        assert_int_equal(trundle_surface_prepare_mesh(scene, &ground.mesh, &made.vehicle),
                         TRUNDLE_OK);
    }
}

static struct walls *make_walls(void) {
    struct segment segments[5];
    for (size_t i = 0; i < 5; i++) {
        struct vector from = any_place(5);
        double length = wheelbase * exp(any(log(0.001), log(2)));
        segments[i] = (struct segment){from, plus(from, scaled(any_direction(), length))};
    }
    return walls_make(segments, 5);
}

/* ---- Courses, of three short legs from the middle of the site ---- */

static void lay_path(struct course *course, const trundle_surface_train *train) {
    struct diagnostics diagnostics = {0};
    struct vector points[4] = {{size / 2, size / 2}};
    struct vector ahead = any_direction();
    for (int i = 1; i < 4; i++) {
        points[i] = plus(points[i - 1], scaled(ahead, wheelbase * any(0.3, 1)));
        double turn = any(-0.6, 0.6);
        ahead = turned(ahead, (struct vector){cos(turn), sin(turn)});
    }
    assert_true(course_of_path(course, train, points, 4, &diagnostics));
}

static void lay_manoeuvre(struct course *course, const trundle_surface_train *train) {
    struct diagnostics diagnostics = {0};
    struct kinematics kinematics;
    assert_true(kinematics_make(&kinematics, train, &diagnostics));
    double heading = any(-M_PI, M_PI);
    double headings[MAX_BODIES] = {heading, heading + any(-0.3, 0.3), heading, heading};
    struct waypoint poses[4] = {{{size / 2, size / 2}, heading}};
    struct course_pose pose = kinematics_pose(&kinematics, poses[0].rear, headings);
    for (int i = 1; i < 4; i++) {
        double length = any(0.3, 0.8) * (made_chance(&made, 0.5) ? 1 : -1);
        double turn = made_chance(&made, 0.2) ? 0 : length * any(-0.8, 0.8);
        if (kinematics.turns_on_the_spot && made_chance(&made, 0.4)) {
            length = 0;
            turn = any(-1.5, 1.5);
        }
        pose = kinematics_move(&kinematics, &pose, wheelbase * length, turn);
        poses[i] = (struct waypoint){pose.axles[0], pose.headings[0]};
    }
    struct manoeuvre manoeuvre = {poses, 4, .trailer_headings = headings + 1};
    assert_true(course_of_poses(course, train, &manoeuvre, &diagnostics));
    assert_true(isinf(course->slides_at));
}

/* ---- Drives ---- */

static struct passage_result checked(const struct passage_request *request) {
    struct diagnostics diagnostics = {0};
    struct passage_result result;
    assert_true(passage_check(request, &result, &diagnostics));
    assert_true(isinf(result.off));
    return result;
}

/* With one margin or limit at a time set just past what the whole check found, a check for the
 * verdict alone must find that fault too. With none, it must find none. */
static size_t quick_verdict_faults(struct passage_request request,
                                   const struct passage_result *whole) {
    request.wants_only_verdict = true;
    for (int side = 0; side < PASSAGE_SIDES; side++) {
        request.margins[side] = lesser(whole->gaps[side].worst.gap.clearance, 100) - 1e-3;
    }
    size_t faults = 0;
    for (int trial = 0; trial <= PASSAGE_SIDES + 1; trial++) {
        struct passage_request strict = request;
        bool must_fail = whole->verdict == VERDICT_BLOCKED;
        if (trial < PASSAGE_SIDES && isfinite(whole->gaps[trial].worst.gap.clearance)) {
            strict.margins[trial] += 1.5e-3;
            must_fail = true;
        } else if (trial == PASSAGE_SIDES) {
            struct passage_peak tilt = whole->peaks[PASSAGE_TILT];
            strict.limits[tilt.body][PASSAGE_TILT] = tilt.value - 1e-3;
            must_fail = true;
        }
        struct passage_result quick = checked(&strict);
        if ((quick.verdict != VERDICT_CLEAR) != must_fail) {
            printf("trial %d of the verdict alone: %s\n", trial, verdict_name(quick.verdict));
            faults++;
        }
        passage_result_free(&quick);
    }
    return faults;
}

/* How far a corner of a body is outside its leeway, at a share of a span. */
static double excess_of_corner(const struct course_search *search, const struct span *span,
                               const struct passage_pose *pose, double share, size_t body,
                               struct vector3 corner) {
    struct leeway leeway = span_leeway(search, span, body, &corner, 1);
    struct vector3 chord =
        between3(frame_to_world(passage_frame(span->poses[FROM], body), corner),
                 frame_to_world(passage_frame(span->poses[TO], body), corner), share);
    struct vector3 off = minus3(frame_to_world(passage_frame(pose, body), corner), chord);
    return greater(length_in_plan(off) - leeway.level,
                   greater(off.y - leeway.upright.rise, -off.y - leeway.upright.dip));
}

/* A verdict hides most faults of a bound, so this holds the bounds themselves to dense poses. */
static size_t bound_faults(const struct passage_request *request, double reached) {
    const struct passage *passage = &request->passage;
    struct course_search search = {request, passage, .body_count = 1 + passage->train->count};
    for (size_t body = 0; body < search.body_count; body++) {
        search.builds[body] = build_of(passage, body);
    }
    size_t faults = 0;
    for (int trial = 0; trial < SPANS && reached >= 1; trial++) {
        const double length = ldexp(1, -(trial % 5));
        const double from = length * floor(any(0, floor(reached) / length));
        const struct passage_pose poses[] = {passage_place(passage, from),
                                             passage_place(passage, from + length / 2),
                                             passage_place(passage, from + length)};
        struct span span = {.poses = {&poses[FROM], &poses[MIDDLE], &poses[TO]}};
        span.length = span_length(&search, &span);
        struct doubts doubts = {0};
        search.pile.count = 0;
        if (!span_bound(&search, &span, &doubts)) {
            continue;
        }
        double excess = 0;
        for (int i = 1; i < 10; i++) {
            const struct passage_pose pose = passage_place(passage, from + length * i / 10);
            for (size_t body = 0; body < search.body_count; body++) {
                struct vector3 corners[8];
                box_corners(NULL, search.builds[body].body.low, search.builds[body].body.high,
                            corners);
                for (int corner = 0; corner < 8; corner++) {
                    excess = greater(excess, excess_of_corner(&search, &span, &pose, i / 10.0, body,
                                                              corners[corner]));
                }
            }
        }
        bounded_count++;
        if (excess > CORE_ERROR) {
            printf("from %g to %g, a corner is %.2f mm outside its leeway\n", from, from + length,
                   excess * 1e3);
            faults++;
        }
    }
    free(search.pile.triangles);
    return faults;
}

static size_t drive(uint32_t seed, size_t verdicts[VERDICT_BLOCKED + 1]) {
    made_seed(&made, seed);
    wheelbase = exp(any(log(0.3), log(3)));
    make_rig(seed % 7 < 4 ? seed % 7 : 0);
    size = wheelbase * (11 + 4 * made.trailer_count);
    trundle_surface_scene scene;
    trundle_surface_train train;
    make_ground(&scene, seed % 5);
    assert_int_equal(
        trundle_surface_train_prepare(&train, &scene, made.trailers, made.trailer_count),
        TRUNDLE_OK);
    struct course course;
    (seed % 2 ? lay_path : lay_manoeuvre)(&course, &train);

    struct walls *walls = seed % 3 == 0 ? make_walls() : NULL;
    struct passage passage = {&train, &course, .walls = walls};
    trundle_surface_scene ceiling;
    if (seed % 3 == 1) {
        q16 level = 0;
        trundle_surface_height(&scene, rounded(size / 2), rounded(-size / 2), &level);
        make_boxes(&roof, -0.4 * wheelbase);
        assert_int_equal(trundle_surface_prepare_mesh(&ceiling, &roof.mesh, &made.vehicle),
                         TRUNDLE_OK);
        passage.ceiling = &ceiling;
        passage.ceiling_origin.y = metres_of(level) + wheelbase;
        for (size_t body = 0; body < MAX_BODIES; body++) {
            passage.heights[body] = wheelbase * any(0.4, 0.7);
        }
    }
    struct passage_request request = passage_request_for(&passage, INFINITY);
    for (int side = 0; side < PASSAGE_SIDES; side++) {
        request.margins[side] = made_chance(&made, 0.5) ? wheelbase * any(0, 0.03) : 0;
    }
    struct passage_result result = checked(&request);
    verdicts[result.verdict]++;
    size_t faults = brute_force_faults(&request, &result, DENSITY) +
                    quick_verdict_faults(request, &result) + bound_faults(&request, result.reached);
    passage_result_free(&result);
    walls_free(walls);
    course_free(&course);
    return faults;
}

static void no_brute_force_finds_worse(void **state) {
    (void)state;
    size_t verdicts[VERDICT_BLOCKED + 1] = {0};
    size_t failures = 0;
    for (uint32_t seed = first_seed; seed < first_seed + drive_count; seed++) {
        if (drive(seed, verdicts) > 0) {
            printf("seed %u fails\n", seed);
            failures++;
        }
    }
    printf("%zu clear, %zu scrape, %zu strike and %zu are blocked\n", verdicts[VERDICT_CLEAR],
           verdicts[VERDICT_SCRAPES], verdicts[VERDICT_STRIKES], verdicts[VERDICT_BLOCKED]);
    assert_int_equal(failures, 0);
    assert_true(bounded_count >= drive_count * SPANS / 2);
    assert_true(drive_count < 20 || (verdicts[VERDICT_CLEAR] > 0 && verdicts[VERDICT_SCRAPES] > 0 &&
                                     verdicts[VERDICT_BLOCKED] > 0));
}

int main(int argc, char **argv) {
    drive_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : drive_count;
    first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_brute_force_finds_worse)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
