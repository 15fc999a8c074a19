#include "lib/read/source.h"
#include "view/line/line.h"

#define NOTCH 1.1

/* The sliders, in usual wheelbases: the radius runs evenly from 0, and the wheelbase by ratio
 * either side of 1. */
#define MOST_RADIUS 0.75F
#define MOST_STRETCH 3.0F

/* ---- The scene ---- */

/* Takes another ground and vehicle under a job, whose own scene is not used. The vehicle stays at
 * the same x, or goes to that job's start. After a failure all is as it was. */
static bool take_job(struct viewer *viewer, struct job job, const trundle_ground *ground,
                     const trundle_vehicle *vehicle, bool restart,
                     struct diagnostics *diagnostics) {
    struct line_world *line = viewer->line;
    struct line_drive drive = line->drive;
    job.scene = scene_create(ground, vehicle, diagnostics);
    job.train = job.scene != NULL ? train_create(job.scene, job.rig, diagnostics) : NULL;
    drive.job = &job;
    drive.start = viewer->settings->start;
    drive.start.given &= job.ground_name == line->given.ground_name;
    if (job.train == NULL || !(restart ? drive_start : drive_settle)(&drive, diagnostics)) {
        train_destroy(job.train);
        scene_destroy(job.scene);
        return false;
    }
    scrapes_forget(line);
    train_destroy(line->job.train);
    scene_destroy(line->job.scene);
    line->job = job;
    line->drive = drive;
    line->drive.job = &line->job;
    return true;
}

bool line_take_given(struct viewer *viewer, struct diagnostics *diagnostics) {
    struct line_world *line = viewer->line;
    const trundle_scene *scene = line->given.scene;
    line->vehicle_name = line->given.request.vehicle.name;
    line->usual_wheelbase = scene->vehicle.wheelbase;
    return take_job(viewer, line->given, &scene->ground, &scene->vehicle, true, diagnostics);
}

const char *line_hindrance(const struct line_world *line, bool for_ghost) {
    const trundle_vehicle *vehicle = &line->job.scene->vehicle;
    if (line->drive.has_linkage) {
        return "that is for two plain axles, and this has a linkage";
    }
    const bool is_uneven = trundle_front_radius(vehicle) != vehicle->radius;
    return for_ghost && is_uneven ? "the textbook method needs wheels of one size" : NULL;
}

void line_show_scene(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const trundle_scene *scene = line->job.scene;
    viewer_set_model(viewer, line->job.rig, &scene->vehicle);
    scrapes_paint(viewer);
    line->ghost_points = g_renew(struct float_vector, line->ghost_points, scene->ground.count + 1);
    textbook_float_load(&line->ghost, scene, line->ghost_points);
    line->ghost_most = 0;
    viewer->shows_ghost &= line_hindrance(line, true) == NULL;
    viewer->shows_construction &= line_hindrance(line, false) == NULL;
    viewer->round = viewer->shows_construction ? viewer->round : 0;
}

/* It says why if it cannot. */
static bool show_job(struct viewer *viewer, struct job job, const trundle_ground *ground,
                     const trundle_vehicle *vehicle, bool restart) {
    struct diagnostics diagnostics = {0};
    if (!take_job(viewer, job, ground, vehicle, restart, &diagnostics)) {
        viewer->notice = phrase("%s", diagnostics.error);
        return false;
    }
    line_show_scene(viewer);
    return true;
}

bool line_change(struct viewer *viewer, const trundle_ground *ground,
                 const trundle_vehicle *vehicle) {
    return show_job(viewer, viewer->line->job, ground, vehicle, false);
}

/* ---- Examples ---- */

/* The name after or before this one. The list's NULL counts as one more, and as any not in it. */
static const char *next_name(const struct catalogue *catalogue, const char *name, int32_t way) {
    int32_t count = 0;
    while (catalogue->entries[count].name != NULL) {
        count++;
    }
    const struct builtin *now = name != NULL ? builtin_named(catalogue, name) : NULL;
    const int32_t index = now != NULL ? (int32_t)(now - catalogue->entries) : count;
    return catalogue->entries[(index + way + count + 1) % (count + 1)].name;
}

/* After the last comes the classic wave. */
static void step_ground(struct viewer *viewer, int32_t way) {
    struct line_world *line = viewer->line;
    const char *name = next_name(&builtin_grounds, line->job.request.profile, way);
    const struct request request = {.profile = name,
                                    .solver = line->job.request.solver,
                                    .output_unit = line->given.request.output_unit};
    struct diagnostics diagnostics = {0};
    struct job example;
    if (!job_load(&example, &request, &diagnostics)) {
        viewer->notice = phrase("%s", diagnostics.error);
        return;
    }
    struct job job = example;
    job.rig = line->job.rig;
    if (!show_job(viewer, job, &example.scene->ground, &line->job.scene->vehicle, true)) {
        job_free(&example);
        return;
    }
    edit_forget(&line->edits);
    job_free(&line->example);
    line->example = example;
    viewer->round = 0;
    viewer->camera.pan = glms_vec3_zero();
}

static void step_vehicle(struct viewer *viewer, int32_t way) {
    struct line_world *line = viewer->line;
    const float size = viewer->model.own[0].size;
    struct diagnostics diagnostics = {0};
    struct job job = line->job;
    g_autofree struct rig *rig = job.rig = g_new(struct rig, 1);
    do {
        line->vehicle_name = next_name(&builtin_vehicles, line->vehicle_name, way);
    } while (line->vehicle_name == NULL);
    if (!rig_load(rig, &(struct rig_request){.name = line->vehicle_name}, &diagnostics)) {
        viewer->notice = phrase("%s", diagnostics.error);
        return;
    }
    const trundle_vehicle vehicle = vehicle_rounded(&rig->vehicle);
    if (show_job(viewer, job, &job.scene->ground, &vehicle, false)) {
        g_free(line->example_rig);
        line->example_rig = g_steal_pointer(&rig);
        line->example_name = line->vehicle_name;
        line->usual_wheelbase = vehicle.wheelbase;
        viewer->speed *= viewer->model.own[0].size / size;
        viewer->camera.pan = glms_vec3_zero();
    }
}

/* ---- Sizes ---- */

/* Below `least` it drops to 0, and from 0 it rises to `least`. */
static q16 times(q16 value, double factor, q16 least) {
    const int64_t product = llround(value * factor);
    if (llabs(product) < least) {
        return factor > 1 ? (value < 0 ? -least : least) : 0;
    }
    return within_span(product);
}

/* A front wheel of another size changes in proportion, which a knife edge would lose. */
static void tune_radius(struct viewer *viewer, q16 radius) {
    const trundle_scene *scene = viewer->line->job.scene;
    trundle_vehicle vehicle = scene->vehicle;
    if (vehicle.front_radius > 0 && vehicle.radius > 0) {
        radius = MAX(radius, vehicle.wheelbase / 100);
        vehicle.front_radius = times(vehicle.front_radius, (double)radius / vehicle.radius, 0);
    }
    vehicle.radius = radius;
    (void)line_change(viewer, &scene->ground, &vehicle);
}

static q16 stretched(q16 x, q16 before, q16 after) {
    const q16 belly = CLAMP(x, 0, before);
    return x - belly + times(belly, (double)after / before, 0);
}

/* The belly stretches, and the overhangs stay as they are. */
static void tune_wheelbase(struct viewer *viewer, q16 wheelbase) {
    const trundle_scene *scene = viewer->line->job.scene;
    trundle_vehicle vehicle = scene->vehicle;
    g_autofree trundle_point *underside =
        g_memdup2(vehicle.underside, vehicle.underside_count * sizeof *underside);
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        underside[i].x = stretched(underside[i].x, vehicle.wheelbase, wheelbase);
    }
    vehicle.underside = underside;
    vehicle.hitch.x = stretched(vehicle.hitch.x, vehicle.wheelbase, wheelbase);
    vehicle.wheelbase = wheelbase;
    (void)line_change(viewer, &scene->ground, &vehicle);
}

static void slide_radius(struct viewer *viewer, float share) {
    tune_radius(viewer, times(viewer->line->usual_wheelbase, share * MOST_RADIUS, 0));
}

static void slide_wheelbase(struct viewer *viewer, float share) {
    tune_wheelbase(viewer,
                   times(viewer->line->usual_wheelbase, powf(MOST_STRETCH, 2 * share - 1), 0));
}

static void step_radius(struct viewer *viewer, int32_t way) {
    const trundle_vehicle *vehicle = &viewer->line->job.scene->vehicle;
    if (vehicle->radius == 0 && way < 0) {
        viewer->notice = phrase("the wheels are knife edges already");
    } else {
        tune_radius(viewer, times(vehicle->radius, pow(NOTCH, way), vehicle->wheelbase / 100));
    }
}

static void step_wheelbase(struct viewer *viewer, int32_t way) {
    tune_wheelbase(viewer, times(viewer->line->job.scene->vehicle.wheelbase, pow(NOTCH, way), 0));
}

static void step_waves(struct viewer *viewer, int32_t way) {
    const trundle_scene *scene = viewer->line->job.scene;
    const q16 least = scene->vehicle.wheelbase / 400;
    trundle_ground ground = scene->ground;
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    bool changed = false;
    for (uint32_t i = 0; ground.waves != NULL && i < ground.count; i++) {
        waves[i] = ground.waves[i];
        waves[i].amplitude = times(waves[i].amplitude, pow(NOTCH, way), least);
        changed |= waves[i].amplitude != ground.waves[i].amplitude;
    }
    ground.waves = waves;
    if (changed) {
        (void)line_change(viewer, &ground, &scene->vehicle);
    } else {
        viewer->notice = phrase("this ground has no waves");
    }
}

/* ---- The method ---- */

/* It says so if not. */
static bool can_show(struct viewer *viewer, bool ghost) {
    const char *hindrance = line_hindrance(viewer->line, ghost);
    viewer->notice = phrase("%s", hindrance != NULL ? hindrance : "");
    return hindrance == NULL;
}

static void toggle_construction(struct viewer *viewer) {
    viewer->shows_construction = can_show(viewer, false) && !viewer->shows_construction;
    viewer->camera.mode = viewer->shows_construction ? CAMERA_SIDE : viewer->camera.mode;
    viewer->round = 0;
}

/* After the last round comes the finished pose, and then the first again. */
static void step_round(struct viewer *viewer, int32_t way) {
    if (can_show(viewer, false)) {
        const uint32_t last = bisection_at(&viewer->line->drive, 0).count;
        viewer->shows_construction = viewer->paused = true;
        viewer->camera.mode = CAMERA_SIDE;
        viewer->round = (MIN(viewer->round, last) + (way > 0 ? 1 : last)) % (last + 1);
        viewer->notice = phrase("%s", last == 0 ? "the bisection needs no rounds here" : "");
    }
}

static void toggle_ghost(struct viewer *viewer) {
    viewer->shows_ghost = can_show(viewer, true) && !viewer->shows_ghost;
}

static void change_solver(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const bool was_fast = line->job.request.solver == SOLVER_FAST;
    line->job.request.solver = was_fast ? SOLVER_BISECT : SOLVER_FAST;
    (void)drive_jump(&line->drive, line->drive.pose.rear.centre.x);
    viewer->notice = phrase("the solver is now %s", was_fast ? "plain bisection" : "the fast one");
}

/* ---- The keys and the panel's controls ---- */

const struct key_binding line_keys[] = {
    {"Left Right", "drive", .keys = {DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT}},
    {"Up Down", .does = "speed"},
    {"T G", "radius", {'t', 'g'}, .step = step_radius, .repeats = true},
    {"Y H", "wheelbase", {'y', 'h'}, .step = step_wheelbase, .repeats = true},
    {"U J", "wave height", {'u', 'j'}, .step = step_waves, .repeats = true},
    {"I O", "ground", {'o', 'i'}, .step = step_ground},
    {"L M", "vehicle", {'m', 'l'}, .step = step_vehicle},
    {"C", "construction", {'c'}, .act = toggle_construction},
    {"B N", "bisect, back", {'b', 'n'}, .step = step_round, .repeats = true},
    {"F", "float ghost", {'f'}, .act = toggle_ghost},
    {"V", "solver", {'v'}, .act = change_solver},
    {"drag", .does = "the car"},
    {"2, drag", .does = "a point"},
    {"Ins Del", "a point", {DISPLAY_KEY_INSERT, DISPLAY_KEY_DELETE}, .step = edit_add_or_delete},
    {"Z", "undo", {'z'}, .act = edit_undo, .repeats = true},
    {"E", "save ground", {'e'}, .act = edit_save},
    {0}};

/* A long name keeps its end. */
static void add_chooser(struct view_panel *panel, const char *name, const char *choice,
                        int32_t back, int32_t on) {
    enum { LETTERS = 14 };
    const size_t cut = strlen(choice) <= LETTERS ? 0 : strlen(choice) - LETTERS + 2;
    struct panel_row *row =
        panel_add(panel, name, panel_bright, "%s%s", cut > 0 ? ".." : "", choice + cut);
    row->buttons[0] = (struct panel_button){"<", back};
    row->buttons[1] = (struct panel_button){">", on};
}

void line_add_controls(const struct line_world *line, struct view_panel *panel) {
    const trundle_vehicle *vehicle = &line->job.scene->vehicle;
    const float usual = (float)line->usual_wheelbase;
    const float size = (float)vehicle->radius / usual / MOST_RADIUS;
    const float stretch = (1 + logf((float)vehicle->wheelbase / usual) / logf(MOST_STRETCH)) / 2;
    add_chooser(panel, "ground", line->job.ground_name, 'i', 'o');
    add_chooser(panel, "vehicle", line->job.rig->name, 'l', 'm');
    panel_add_length(panel, "radius", vehicle->radius, line->job.unit, false);
    panel_add_row(panel, (struct panel_row){.slide = slide_radius, .share = size});
    panel_add_length(panel, "wheelbase", vehicle->wheelbase, line->job.unit, false);
    panel_add_row(panel, (struct panel_row){.slide = slide_wheelbase, .share = stretch});
}
