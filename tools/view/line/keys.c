#include "view/line/line.h"

#include <stdlib.h>

#define NOTCH 1.1

/* In usual wheelbases: the radius runs evenly from 0, and the wheelbase by ratio either side of 1.
 */
#define MOST_RADIUS 0.75F
#define MOST_STRETCH 3.0F

/* ---- Sizes ---- */

/* Below `least` it drops to 0, and from 0 it rises to `least`. */
static q16 times(q16 value, double factor, q16 least) {
    const int64_t product = llround(value * factor);
    if (llabs(product) < least) {
        return factor > 1 ? (value < 0 ? -least : least) : 0;
    }
    return within_span(product);
}

static q16 least_length(const struct line_world *line) {
    return line->job.scene->vehicle.wheelbase / 100;
}

/* A front wheel of another size changes in proportion. */
static void tune_radius(struct line_world *line, q16 radius) {
    trundle_vehicle vehicle = line->job.scene->vehicle;
    if (vehicle.front_radius > 0 && vehicle.radius > 0) {
        radius = MAX(radius, least_length(line)); /* or the proportion would be lost */
        vehicle.front_radius = times(vehicle.front_radius, (double)radius / vehicle.radius, 0);
    }
    vehicle.radius = radius;
    (void)line_change_scene(line, &line->job.scene->ground, &vehicle);
}

static trundle_point stretched(trundle_point point, q16 before, q16 after) {
    const q16 belly = MIN(MAX(point.x, 0), before);
    return (trundle_point){point.x - belly + times(belly, (double)after / before, 0), point.y};
}

/* The belly stretches, and the overhangs stay as they are. */
static void tune_wheelbase(struct line_world *line, q16 wheelbase) {
    trundle_vehicle vehicle = line->job.scene->vehicle;
    trundle_point *underside = calloc(vehicle.underside_count + 1, sizeof *underside);
    if (underside == NULL) {
        line->viewer->notice = phrase("out of memory");
        return;
    }
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        underside[i] = stretched(vehicle.underside[i], vehicle.wheelbase, wheelbase);
    }
    vehicle.underside = vehicle.underside_count > 0 ? underside : NULL;
    vehicle.hitch = stretched(vehicle.hitch, vehicle.wheelbase, wheelbase);
    vehicle.wheelbase = wheelbase;
    (void)line_change_scene(line, &line->job.scene->ground, &vehicle);
    free(underside);
}

void line_slide(struct viewer *viewer, int32_t slider, float share) {
    struct line_world *line = viewer->line;
    const float usual = to_metres(line->usual_wheelbase);
    if (slider == SLIDER_RADIUS) {
        tune_radius(line, within_span(to_lsb(share * MOST_RADIUS * usual)));
    } else {
        tune_wheelbase(line, within_span(to_lsb(powf(MOST_STRETCH, 2 * share - 1) * usual)));
    }
}

float line_slider_share(const struct line_world *line, int32_t slider) {
    const trundle_vehicle *vehicle = &line->job.scene->vehicle;
    const float usual = to_metres(line->usual_wheelbase);
    return slider == SLIDER_RADIUS
               ? to_metres(vehicle->radius) / usual / MOST_RADIUS
               : (1 + logf(to_metres(vehicle->wheelbase) / usual) / logf(MOST_STRETCH)) / 2;
}

static void step_radius(struct viewer *viewer, int32_t way) {
    const q16 radius = viewer->line->job.scene->vehicle.radius;
    if (radius == 0 && way < 0) {
        viewer->notice = phrase("the wheels are knife edges already");
    } else {
        tune_radius(viewer->line, times(radius, pow(NOTCH, way), least_length(viewer->line)));
    }
}

static void step_wheelbase(struct viewer *viewer, int32_t way) {
    const q16 wheelbase = viewer->line->job.scene->vehicle.wheelbase;
    tune_wheelbase(viewer->line, times(wheelbase, pow(NOTCH, way), 0));
}

static void step_waves(struct viewer *viewer, int32_t way) {
    struct line_world *line = viewer->line;
    trundle_ground ground = line->job.scene->ground;
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    bool changed = false;
    for (uint32_t i = 0; ground.waves != NULL && i < ground.count; i++) {
        waves[i] = ground.waves[i];
        waves[i].amplitude = times(waves[i].amplitude, pow(NOTCH, way), least_length(line) / 4);
        changed |= waves[i].amplitude != ground.waves[i].amplitude;
    }
    if (!changed) {
        viewer->notice = phrase("this ground has no waves");
        return;
    }
    ground.waves = waves;
    (void)line_change_scene(line, &ground, &line->job.scene->vehicle);
}

/* ---- The method ---- */

/* It says so if not. */
static bool has_plain_axles(struct viewer *viewer) {
    if (viewer->line->drive.has_linkage) {
        viewer->notice = phrase("that is for two plain axles, and this has a linkage");
    }
    return !viewer->line->drive.has_linkage;
}

static void toggle_construction(struct viewer *viewer) {
    const bool shown = has_plain_axles(viewer) && !viewer->line->shows_construction;
    viewer->line->shows_construction = shown;
    viewer->camera.mode = shown ? CAMERA_SIDE : viewer->camera.mode;
    viewer->round = 0;
}

/* After the last round comes the finished pose, and then the first again. */
static void step_round(struct viewer *viewer, int32_t way) {
    if (!has_plain_axles(viewer)) {
        return;
    }
    const uint32_t last = bisection_at(&viewer->line->drive, 0).count;
    viewer->line->shows_construction = viewer->paused = true;
    viewer->camera.mode = CAMERA_SIDE;
    viewer->round = (MIN(viewer->round, last) + (way > 0 ? 1 : last)) % (last + 1);
    if (last == 0) {
        viewer->notice = phrase("the bisection needs no rounds here");
    }
}

static void toggle_ghost(struct viewer *viewer) {
    if (!ghost_suits(&viewer->line->job.scene->vehicle)) {
        viewer->notice = phrase("the textbook method needs wheels of one size");
    } else if (has_plain_axles(viewer)) {
        viewer->line->shows_ghost = !viewer->line->shows_ghost;
    }
}

static void change_solver(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const bool was_fast = line->job.request.solver == SOLVER_FAST;
    line->job.request.solver = was_fast ? SOLVER_BISECT : SOLVER_FAST;
    (void)drive_jump(&line->drive, line->drive.pose.rear.centre.x);
    viewer->notice = phrase("the solver is now %s", was_fast ? "plain bisection" : "the fast one");
}

static void add_or_delete(struct viewer *viewer, int32_t way) {
    (way > 0 ? line_insert : edit_delete)(viewer->line);
}

const struct key_binding line_keys[] = {
    {{"Left Right", "drive"}, .keys = {DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT}},
    {.help = {"Up Down", "speed"}},
    {{"T G", "radius"}, {'t', 'g'}, .step = step_radius, .repeats = true},
    {{"Y H", "wheelbase"}, {'y', 'h'}, .step = step_wheelbase, .repeats = true},
    {{"U J", "wave height"}, {'u', 'j'}, .step = step_waves, .repeats = true},
    {{"I O", "ground"}, {'o', 'i'}, .step = examples_step_ground},
    {{"L M", "vehicle"}, {'m', 'l'}, .step = examples_step_vehicle},
    {{"C", "construction"}, {'c'}, .act = toggle_construction},
    {{"B N", "bisect, back"}, {'b', 'n'}, .step = step_round, .repeats = true},
    {{"F", "float ghost"}, {'f'}, .act = toggle_ghost},
    {{"V", "solver"}, {'v'}, .act = change_solver},
    {.help = {"drag", "the car"}},
    {.help = {"2, drag", "a point"}},
    {{"Ins Del", "a point"}, {DISPLAY_KEY_INSERT, DISPLAY_KEY_DELETE}, .step = add_or_delete},
    {{"Z", "undo"}, {'z'}, .act = edit_undo, .repeats = true},
    {{"E", "save ground"}, {'e'}, .act = edit_save},
    {.help = {NULL, NULL}}};
