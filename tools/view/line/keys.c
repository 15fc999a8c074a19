#include "view/line/line.h"

#define NOTCH 1.1

const struct key_help line_keys[] = {{"Left Right", "drive"},
                                     {"Up Down", "speed"},
                                     {"T G", "radius"},
                                     {"Y H", "wheelbase"},
                                     {"U J", "wave height"},
                                     {"I O", "ground"},
                                     {"L M", "vehicle"},
                                     {"C", "construction"},
                                     {"B N", "bisect, back"},
                                     {"F", "float ghost"},
                                     {"V", "solver"},
                                     {"drag", "the car"},
                                     {"2, drag", "a point"},
                                     {"Ins Del", "a point"},
                                     {"Z", "undo"},
                                     {"E", "save ground"},
                                     {NULL, NULL}};

void line_roll(struct line_world *line, double metres) {
    if (!drive_roll(&line->drive, metres)) {
        viewer_say(line->base.viewer, "it can go no further that way");
    }
}

void line_nudge(struct world *world, double wheelbases) {
    struct line_world *line = (struct line_world *)world;
    world->viewer->paused = true;
    line->round = 0;
    line_roll(line, wheelbases * to_metres(line->job.scene->vehicle.wheelbase));
}

void line_reset_view(struct line_world *line) {
    const struct view_settings *settings = line->base.viewer->settings;
    viewer_reset(line->base.viewer, false);
    line->shows_construction = settings->construction;
    line->shows_ghost = settings->ghost;
    line->wants_worst = settings->worst;
    line->round = settings->round;
    line->usual_wheelbase = line->job.scene->vehicle.wheelbase;
}

static void show_construction(struct line_world *line, bool shown) {
    if (shown && !line->shows_construction) {
        line->base.viewer->camera.mode = CAMERA_SIDE;
    }
    line->shows_construction = shown;
    line->round = shown ? line->round : 0;
}

/* After the last round comes the finished pose, and then the first again. */
static void step_round(struct line_world *line, bool forward) {
    const uint32_t last = bisection_at(&line->drive, 0).count;
    const uint32_t now = line->round < last ? line->round : last;
    show_construction(line, true);
    line->base.viewer->camera.mode = CAMERA_SIDE;
    line->base.viewer->paused = true;
    line->round = (now + (forward ? 1 : last)) % (last + 1);
    if (last == 0) {
        viewer_say(line->base.viewer, "the bisection needs no rounds here");
    }
}

static void go_to_worst(struct line_world *line) {
    struct viewer *viewer = line->base.viewer;
    if (line->scrapes.train == NULL) {
        viewer_say(viewer, "no underside: give --clearance or --vehicle");
    } else if (!line->scrapes.worker.running && !line->scrapes.known.ways[0].found) {
        viewer_say(viewer, "the search for scrapes failed");
    } else {
        viewer_say(viewer, "searching for the worst place");
        viewer->camera.pan = glms_vec3_zero();
        line->wants_worst = viewer->paused = true;
    }
}

static void go_to_start(struct line_world *line) {
    struct diagnostics diagnostics = {0};
    line->base.viewer->camera.pan = glms_vec3_zero();
    if (!drive_start(&line->drive, &diagnostics)) {
        viewer_say(line->base.viewer, "%s", diagnostics.error);
    }
}

static void toggle_ghost(struct line_world *line) {
    if (ghost_suits(&line->job.scene->vehicle)) {
        line->shows_ghost = !line->shows_ghost;
    } else {
        viewer_say(line->base.viewer, "the textbook method needs wheels of one size");
    }
}

static void change_solver(struct line_world *line) {
    struct request *request = &line->job.request;
    request->solver = request->solver == SOLVER_FAST ? SOLVER_BISECT : SOLVER_FAST;
    (void)drive_jump(&line->drive, line->drive.pose.rear.centre.x);
    viewer_say(line->base.viewer, "the solver is now %s",
               request->solver == SOLVER_FAST ? "the fast one" : "plain bisection");
}

/* These act again while the key is held. */
static bool repeating_key(struct line_world *line, int32_t key) {
    switch (key) {
    case 't':
    case 'g':
        tune_radius_by(line, key == 't' ? NOTCH : 1 / NOTCH);
        return true;
    case 'y':
    case 'h':
        tune_wheelbase_by(line, key == 'y' ? NOTCH : 1 / NOTCH);
        return true;
    case 'u':
    case 'j':
        tune_waves_by(line, key == 'u' ? NOTCH : 1 / NOTCH);
        return true;
    case 'z':
        edit_undo(line);
        return true;
    case 'b':
    case 'n':
        step_round(line, key == 'b');
        return true;
    default:
        return key == DISPLAY_KEY_LEFT || key == DISPLAY_KEY_RIGHT; /* see line_advance */
    }
}

static bool single_key(struct line_world *line, int32_t key) {
    switch (key) {
    case DISPLAY_KEY_HOME:
        go_to_start(line);
        return true;
    case DISPLAY_KEY_BACKSPACE:
        examples_leave(line);
        line_reset_view(line);
        return true;
    case 'i':
    case 'o':
        examples_step_ground(line, key == 'o' ? 1 : -1);
        return true;
    case 'l':
    case 'm':
        examples_step_vehicle(line, key == 'm' ? 1 : -1);
        return true;
    case 'v':
        change_solver(line);
        return true;
    case 'c':
        show_construction(line, !line->shows_construction);
        return true;
    case 'f':
        toggle_ghost(line);
        return true;
    case 'x':
        go_to_worst(line);
        return true;
    case DISPLAY_KEY_INSERT:
        line_insert(line);
        return true;
    case DISPLAY_KEY_DELETE:
        edit_delete(line);
        return true;
    case 'e':
        edit_save(line);
        return true;
    default:
        return false;
    }
}

bool line_press(struct world *world, int32_t key, bool repeated) {
    struct line_world *line = (struct line_world *)world;
    if (line->drive.has_linkage && (key == 'b' || key == 'n' || key == 'c' || key == 'f')) {
        viewer_say(world->viewer, "that is for two plain axles, and this has a linkage");
        return true;
    }
    return repeating_key(line, key) || (!repeated && single_key(line, key));
}
