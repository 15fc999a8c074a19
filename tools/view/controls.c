#include "view/viewer.h"

#define SPEED_NOTCH 1.25
#define ZOOM_NOTCH 1.12F
#define RADIANS_A_PIXEL 0.006F
#define RADIANS_A_SECOND 1.5F
#define STICK_SLACK 0.15F /* a stick at rest is seldom at 0 */

enum { STEPS_A_WHEELBASE = 50, PIXELS_A_WHEELBASE = 200, CLICK_PIXELS = 4 };

/* A longer gap between frames is most likely a suspended program, and counts as one second. */
#define LONGEST_FRAME 5.0

/* With nothing to draw, signals and searches are looked at this often. */
#define IDLE_SECONDS 0.1

/* ---- Keys ---- */

float controls_axis(const struct viewer *viewer, int32_t more, int32_t less, float stick) {
    return glm_clamp((float)(viewer->held[more] - viewer->held[less]) + stick, -1, 1);
}

static void nudge(struct viewer *viewer, double wheelbases) {
    viewer->kind->nudge(viewer, wheelbases * viewer->model.wheelbase);
}

static void change_speed(struct viewer *viewer, double factor) {
    viewer->speed = copysign(fmin(fmax(fabs(viewer->speed) * factor, 0.0001), 1000), viewer->speed);
    if (viewer->paused) {
        viewer->notice = phrase("it will drive at %.3g m/s", fabs(viewer->speed));
    }
}

static void zoom(struct viewer *viewer, float notches, bool at_pointer) {
    const struct lens view = viewer_lens(viewer);
    const float heading = viewer->kind->subject(viewer).heading;
    const vec2s middle = xy((float)view.width / 2, (float)view.height / 2);
    if (!camera_zoom(&viewer->camera, heading, &view, powf(ZOOM_NOTCH, notches),
                     at_pointer ? viewer->pointer : middle)) {
        viewer->notice = phrase("this camera goes no %s", notches > 0 ? "closer" : "further");
    }
}

static void choose_camera(struct camera *camera, int mode) {
    camera->mode = mode;
    camera->pan = glms_vec3_zero();
}

static void go_to_worst(struct viewer *viewer) {
    if (viewer->model.has_underside) {
        viewer->camera.pan = glms_vec3_zero();
        viewer->kind->go_to_worst(viewer);
    } else {
        viewer->notice = phrase("no underside: give --clearance or --vehicle");
    }
}

static void print_view(struct viewer *viewer) {
    static const char *const cameras[] = {"chase", "side", "orbit"};
    const struct camera *camera = &viewer->camera;
    viewer->kind->print(viewer);
    printf(" --camera %s --zoom %.3g", cameras[camera->mode], (double)camera_zoom_of(camera));
    if (camera->mode == CAMERA_ORBIT) {
        printf(" --look %.1f,%.1f", (double)glm_deg(camera->bearing),
               (double)glm_deg(camera->elevation));
    }
    if (!glms_vec3_eq(camera->pan, 0)) {
        printf(" --pan %.5f,%.5f,%.5f", (double)camera->pan.x, (double)camera->pan.y,
               (double)camera->pan.z);
    }
    printf(" --speed %.4gm %s%s\n", viewer->speed, viewer->shows_panel ? "--panel" : "--no-panel",
           viewer->paused ? " --paused" : "");
    (void)fflush(stdout);
}

static bool world_key(struct viewer *viewer, int32_t key, bool repeated) {
    const struct key_binding *binding = viewer->kind->keys;
    while (binding->names != NULL && key != binding->keys[0] && key != binding->keys[1]) {
        binding++;
    }
    if (binding->act != NULL && (binding->repeats || !repeated)) {
        binding->act(viewer);
    } else if (binding->step != NULL && (binding->repeats || !repeated)) {
        binding->step(viewer, key == binding->keys[0] ? 1 : -1);
    }
    return binding->names != NULL;
}

/* These act again while the key is held. */
static bool repeating_key(struct viewer *viewer, int32_t key) {
    if (key == '.' || key == ',') {
        nudge(viewer, (key == '.' ? 1.0 : -1.0) / (double)STEPS_A_WHEELBASE);
    } else if (key == DISPLAY_KEY_UP || key == DISPLAY_KEY_PAGE_UP) {
        change_speed(viewer, SPEED_NOTCH);
    } else if (key == DISPLAY_KEY_DOWN || key == DISPLAY_KEY_PAGE_DOWN) {
        change_speed(viewer, 1 / SPEED_NOTCH);
    } else if (key == '+' || key == '=' || key == '-') {
        zoom(viewer, key == '-' ? -1 : 1, false);
    } else {
        return key == 'w' || key == 'a' || key == 's' || key == 'd'; /* see advance */
    }
    return true;
}

/* Some buttons stand for keys. */
static void single_key(struct viewer *viewer, int32_t key) {
    if (key == ' ' || key == DISPLAY_BUTTON_MIDDLE || key == DISPLAY_PAD_START) {
        viewer->paused = !viewer->paused;
    } else if (key == 'r') {
        viewer->speed = -viewer->speed;
        if (viewer->paused) {
            viewer->notice = phrase("it will drive %s", viewer->speed > 0 ? "forward" : "backward");
        }
    } else if (key >= '1' && key <= '3') {
        choose_camera(&viewer->camera, CAMERA_CHASE + key - '1');
    } else if (key == DISPLAY_KEY_TAB || key == DISPLAY_PAD_SOUTH) {
        choose_camera(&viewer->camera, (viewer->camera.mode + 1) % CAMERA_COUNT);
    } else if (key == DISPLAY_KEY_HOME || key == DISPLAY_PAD_EAST) {
        viewer->camera.pan = glms_vec3_zero();
        viewer->kind->restart(viewer, false);
    } else if (key == DISPLAY_KEY_BACKSPACE) {
        viewer->kind->restart(viewer, true);
        viewer_reset(viewer);
    } else if (key == 'x') {
        go_to_worst(viewer);
    } else if (key == 'p') {
        viewer->shows_panel = !viewer->shows_panel;
    } else if (key == 'k' || key == '?') {
        viewer->shows_keys = !viewer->shows_keys;
    } else if (key == DISPLAY_KEY_ENTER) {
        print_view(viewer);
    } else if (key == 'q' || key == DISPLAY_KEY_ESCAPE) {
        viewer->quit = true;
    } else {
        viewer->notice = phrase("that key does nothing here; K lists the keys");
    }
}

static void press(struct viewer *viewer, int32_t key) {
    if (key != DISPLAY_KEY_ENTER) {
        viewer->notice.text[0] = '\0';
        /* The key may take away what is being dragged, such as a point of this ground. */
        viewer->drag = viewer->drag == DRAG_WORLD ? DRAG_NOTHING : viewer->drag;
    }
    if (!world_key(viewer, key, false) && !repeating_key(viewer, key)) {
        single_key(viewer, key);
    }
}

/* ---- The mouse ---- */

static void slide(struct viewer *viewer) {
    const struct panel_spot *spot = &viewer->slider;
    spot->slide(viewer, glm_clamp_zo((viewer->pointer.x - spot->corner.x) / spot->size.x));
}

static void click(struct viewer *viewer) {
    const struct panel_spot *spot = panel_spot_at(&viewer->panel, viewer->pointer);
    viewer->notice.text[0] = '\0';
    viewer->travel = 0;
    if (spot == NULL) {
        const bool taken = viewer->kind->grab != NULL && viewer->kind->grab(viewer);
        viewer->drag = taken ? DRAG_WORLD : DRAG_CAMERA;
    } else if (spot->slide != NULL) {
        viewer->drag = DRAG_SLIDER;
        viewer->slider = *spot;
        slide(viewer);
    } else if (spot->key != 0) {
        press(viewer, spot->key);
    }
}

static bool move(struct viewer *viewer, vec2s by) {
    viewer->pointer_moved = true;
    viewer->travel += glms_vec2_norm(by);
    if (viewer->drag != DRAG_NOTHING && viewer->travel < (float)CLICK_PIXELS) {
        return false; /* a hand that clicks is seldom quite still */
    }
    if (viewer->drag == DRAG_CAMERA) {
        camera_orbit(&viewer->camera, -RADIANS_A_PIXEL * by.x, RADIANS_A_PIXEL * by.y);
    } else if (viewer->drag == DRAG_WORLD) {
        viewer->kind->drag(viewer);
    } else if (viewer->drag == DRAG_SLIDER) {
        slide(viewer);
    } else if (viewer->held[DISPLAY_BUTTON_RIGHT]) {
        nudge(viewer, by.x / (float)PIXELS_A_WHEELBASE);
    } else {
        return display_get_size(viewer->screen).lacks_pointer;
    }
    return true;
}

static bool let_go(struct viewer *viewer) {
    const bool clicked = viewer->drag == DRAG_CAMERA && viewer->travel < (float)CLICK_PIXELS &&
                         viewer->kind->click != NULL;
    viewer->drag = DRAG_NOTHING;
    if (clicked) {
        viewer->kind->click(viewer);
    }
    return clicked;
}

/* ---- The frame loop ---- */

static float past_slack(float stick) {
    return copysignf(glm_clamp_zo((fabsf(stick) - STICK_SLACK) / (1 - STICK_SLACK)), stick);
}

/* Returns whether the picture changes. */
static bool handle(struct viewer *viewer, const struct display_event *event) {
    viewer->pointer = xy(event->pointer_x, event->pointer_y);
    switch (event->type) {
    case DISPLAY_PRESS:
        viewer->held[event->key] = true;
        if (event->key == DISPLAY_BUTTON_LEFT) {
            click(viewer);
        } else if (event->key != DISPLAY_BUTTON_RIGHT) {
            press(viewer, event->key);
        }
        return true;
    case DISPLAY_REPEAT:
        return world_key(viewer, event->key, true) || repeating_key(viewer, event->key);
    case DISPLAY_RELEASE:
        viewer->held[event->key] = false;
        return event->key == DISPLAY_BUTTON_LEFT && let_go(viewer);
    case DISPLAY_MOTION:
        return move(viewer, xy(event->x, event->y));
    case DISPLAY_SCROLL:
        zoom(viewer, event->y, true);
        return true;
    case DISPLAY_STICK:
        viewer->stick = xy(past_slack(event->x), past_slack(event->y));
        return false;
    default:
        return true;
    }
}

/* Moves the vehicle and the camera for the time that has passed, by the keys that were held in it.
 * Returns whether either moves. */
static bool advance(struct viewer *viewer, double seconds) {
    const vec2s turn = xy(controls_axis(viewer, 'd', 'a', 0), controls_axis(viewer, 'w', 's', 0));
    const bool moving = viewer->drag != DRAG_WORLD && viewer->kind->advance(viewer, seconds);
    if (moving) {
        camera_return(&viewer->camera, &viewer->model.extent, (float)seconds);
    }
    if (turn.x == 0 && turn.y == 0) {
        return moving;
    }
    const float radians = RADIANS_A_SECOND * (float)seconds;
    camera_orbit(&viewer->camera, turn.x * radians, turn.y * radians);
    return true;
}

static bool is_seen(struct display_size size) {
    return size.width > 0 && size.height > 0;
}

/* Returns whether the picture changes. */
static bool take_events(struct viewer *viewer) {
    bool changed = false;
    for (struct display_event event; display_poll(viewer->screen, &event);) {
        viewer->quit |= event.type == DISPLAY_QUIT;
        changed |= is_seen(display_get_size(viewer->screen)) && handle(viewer, &event);
    }
    return changed;
}

/* It draws a frame only if that would differ from the last. */
bool controls_run(struct viewer *viewer) {
    const uint32_t frames = viewer->settings->frames;
    struct display_size drawn = {0};
    for (double last = 0;;) {
        const double now = pace_clock(CLOCK_MONOTONIC);
        const double gap = viewer->pace.frames > 0 ? now - last : 0;
        bool changed = advance(viewer, gap < LONGEST_FRAME ? gap : 1);
        changed |= take_events(viewer);
        if (viewer->quit || interrupted() || (frames > 0 && viewer->pace.frames >= frames)) {
            return true;
        }
        changed |= viewer->kind->update(viewer);
        const struct display_size size = display_get_size(viewer->screen);
        changed |= frames > 0 || size.width != drawn.width || size.height != drawn.height ||
                   size.scale != drawn.scale;
        drawn = size;
        last = now;
        if (!is_seen(size)) { /* nobody will say when the keys come up */
            memset(viewer->held, 0, sizeof viewer->held);
            viewer->stick = glms_vec2_zero();
            viewer->drag = DRAG_NOTHING;
            display_wait(viewer->screen, IDLE_SECONDS);
        } else if (changed) {
            if (!viewer_show(viewer, now, NULL)) {
                return false;
            }
            /* The first frame pays for the driver's warming up, so the clock starts after it. */
            last = viewer->pace.frames == 1 ? pace_clock(CLOCK_MONOTONIC) : now;
        } else if (!advance(viewer, 0)) {
            display_wait(viewer->screen, IDLE_SECONDS);
        }
    }
}
