#include "view/viewer.h"

#include <stdio.h>

#define SPEED_NOTCH 1.25
#define ZOOM_NOTCH 1.12F
#define RADIANS_A_PIXEL 0.006F
#define RADIANS_A_SECOND 1.5F
#define STICK_SLACK 0.15F /* a stick at rest is seldom at 0 */

enum { STEPS_A_WHEELBASE = 50, PIXELS_A_WHEELBASE = 200, CLICK_PIXELS = 4 };

static struct display_size size_of(const struct world *world) {
    return display_get_size(world->viewer->screen);
}

static void change_speed(struct viewer *viewer, double factor) {
    viewer->speed = copysign(fmin(fmax(fabs(viewer->speed) * factor, 0.0001), 1000), viewer->speed);
    if (viewer->paused) {
        viewer_say(viewer, "it will drive at %.3g m/s", fabs(viewer->speed));
    }
}

static void zoom(struct world *world, float notches, bool at_pointer) {
    struct viewer *viewer = world->viewer;
    const struct lens view = world_view(world, size_of(world));
    const struct camera_subject subject = world->kind->subject(world);
    const vec2s middle = xy((float)view.width / 2, (float)view.height / 2);
    if (!camera_zoom(&viewer->camera, &subject, view, powf(ZOOM_NOTCH, notches),
                     at_pointer ? viewer->pointer : middle)) {
        viewer_say(viewer, "this camera goes no %s", notches > 0 ? "closer" : "further");
    }
}

static void choose_camera(struct camera *camera, int mode) {
    camera->mode = mode;
    camera->pan = glms_vec3_zero();
}

static void print_view(const struct world *world) {
    static const char *const cameras[] = {"chase", "side", "orbit"};
    const struct camera *camera = &world->viewer->camera;
    world->kind->print(world);
    printf(" --camera %s --zoom %.3g", cameras[camera->mode], (double)camera_zoom_of(camera));
    if (camera->mode == CAMERA_ORBIT) {
        printf(" --look %.1f,%.1f", (double)glm_deg(camera->bearing),
               (double)glm_deg(camera->elevation));
    }
    if (!glms_vec3_eq(camera->pan, 0)) {
        printf(" --pan %.5f,%.5f,%.5f", (double)camera->pan.x, (double)camera->pan.y,
               (double)camera->pan.z);
    }
    printf(" --speed %.4gm %s%s\n", world->viewer->speed,
           world->viewer->shows_panel ? "--panel" : "--no-panel",
           world->viewer->paused ? " --paused" : "");
    (void)fflush(stdout);
}

/* These act again while the key is held. */
static bool repeating_key(struct world *world, int32_t key) {
    switch (key) {
    case '.':
    case ',':
        world->kind->nudge(world, (key == '.' ? 1.0 : -1.0) / (double)STEPS_A_WHEELBASE);
        return true;
    case DISPLAY_KEY_UP:
    case DISPLAY_KEY_PAGE_UP:
        change_speed(world->viewer, SPEED_NOTCH);
        return true;
    case DISPLAY_KEY_DOWN:
    case DISPLAY_KEY_PAGE_DOWN:
        change_speed(world->viewer, 1 / SPEED_NOTCH);
        return true;
    case '+':
    case '=':
    case '-':
        zoom(world, key == '-' ? -1 : 1, false);
        return true;
    default:
        return key == 'w' || key == 'a' || key == 's' || key == 'd'; /* see controls_advance */
    }
}

static bool single_key(struct controls *controls, struct world *world, int32_t key) {
    struct viewer *viewer = world->viewer;
    switch (key) {
    case ' ':
        viewer->paused = !viewer->paused;
        return true;
    case 'r':
        viewer->speed = -viewer->speed;
        if (viewer->paused) {
            viewer_say(viewer, "it will drive %s", viewer->speed > 0 ? "forward" : "backward");
        }
        return true;
    case '1':
    case '2':
    case '3':
        choose_camera(&viewer->camera, CAMERA_CHASE + key - '1');
        return true;
    case DISPLAY_KEY_TAB:
        choose_camera(&viewer->camera, (viewer->camera.mode + 1) % CAMERA_COUNT);
        return true;
    case 'p':
        viewer->shows_panel = !viewer->shows_panel;
        return true;
    case 'k':
    case '?':
        viewer->shows_keys = !viewer->shows_keys;
        return true;
    case DISPLAY_KEY_ENTER:
        print_view(world);
        return true;
    case 'q':
    case DISPLAY_KEY_ESCAPE:
        controls->quit = true;
        return true;
    default:
        return false;
    }
}

/* Some buttons stand for keys. */
static int32_t key_for(int32_t button) {
    switch (button) {
    case DISPLAY_BUTTON_MIDDLE:
    case DISPLAY_PAD_START:
        return ' ';
    case DISPLAY_PAD_SOUTH:
        return DISPLAY_KEY_TAB;
    case DISPLAY_PAD_EAST:
        return DISPLAY_KEY_HOME;
    default:
        return button;
    }
}

static void press(struct controls *controls, struct world *world, int32_t key) {
    if (key != DISPLAY_KEY_ENTER) {
        world->viewer->notice[0] = '\0';
        /* The key may take away what is being dragged, such as a point of this ground. */
        controls->drag = controls->drag == DRAG_WORLD ? DRAG_NOTHING : controls->drag;
    }
    if (!world->kind->press(world, key, false) && !repeating_key(world, key) &&
        !single_key(controls, world, key)) {
        viewer_say(world->viewer, "that key does nothing here; K lists the keys");
    }
}

static void slide(const struct controls *controls, struct world *world) {
    const struct panel_spot *spot = &controls->slider;
    world->kind->slide(world, spot->slider,
                       glm_clamp_zo((world->viewer->pointer.x - spot->corner.x) / spot->size.x));
}

static void click(struct controls *controls, struct world *world) {
    struct viewer *viewer = world->viewer;
    const struct panel_spot *spot = panel_spot_at(&viewer->panel, viewer->pointer);
    const struct lens view = world_view(world, size_of(world));
    viewer->notice[0] = '\0';
    controls->travel = 0;
    if (spot == NULL) {
        const bool taken = world->kind->grab != NULL && world->kind->grab(world, &view);
        controls->drag = taken ? DRAG_WORLD : DRAG_CAMERA;
    } else if (spot->slider != 0) {
        controls->drag = DRAG_SLIDER;
        controls->slider = *spot;
        slide(controls, world);
    } else if (spot->key != 0) {
        press(controls, world, spot->key);
    }
}

/* What is dragged must stay under the pointer, so the camera does not follow it. */
static void drag_world(struct world *world) {
    const struct lens view = world_view(world, size_of(world));
    const struct camera_subject before = world->kind->subject(world);
    world->kind->drag(world, &view);
    const struct camera_subject after = world->kind->subject(world);
    camera_hold_still(&world->viewer->camera, &before, &after);
}

static bool move(struct controls *controls, struct world *world, vec2s by) {
    struct viewer *viewer = world->viewer;
    viewer->pointer_moved = true;
    controls->travel += glms_vec2_norm(by);
    if (controls->drag != DRAG_NOTHING && controls->travel < (float)CLICK_PIXELS) {
        return false; /* a hand that clicks is seldom quite still */
    }
    if (controls->drag == DRAG_CAMERA) {
        camera_orbit(&viewer->camera, -RADIANS_A_PIXEL * by.x, RADIANS_A_PIXEL * by.y);
    } else if (controls->drag == DRAG_WORLD) {
        drag_world(world);
    } else if (controls->drag == DRAG_SLIDER) {
        slide(controls, world);
    } else if (viewer->held[DISPLAY_BUTTON_RIGHT]) {
        world->kind->nudge(world, by.x / (float)PIXELS_A_WHEELBASE);
    } else {
        return size_of(world).lacks_pointer;
    }
    return true;
}

static bool let_go(struct controls *controls, struct world *world) {
    const bool clicked = controls->drag == DRAG_CAMERA && controls->travel < (float)CLICK_PIXELS &&
                         world->kind->click != NULL;
    controls->drag = DRAG_NOTHING;
    if (clicked) {
        const struct lens view = world_view(world, size_of(world));
        world->kind->click(world, &view);
    }
    return clicked;
}

static float past_slack(float stick) {
    return copysignf(glm_clamp_zo((fabsf(stick) - STICK_SLACK) / (1 - STICK_SLACK)), stick);
}

bool controls_handle(struct controls *controls, struct world *world,
                     const struct display_event *event) {
    struct viewer *viewer = world->viewer;
    viewer->pointer = xy(event->pointer_x, event->pointer_y);
    switch (event->type) {
    case DISPLAY_PRESS:
        viewer->held[event->key] = true;
        if (event->key == DISPLAY_BUTTON_LEFT) {
            click(controls, world);
        } else if (event->key != DISPLAY_BUTTON_RIGHT) {
            press(controls, world, key_for(event->key));
        }
        return true;
    case DISPLAY_REPEAT:
        return world->kind->press(world, event->key, true) || repeating_key(world, event->key);
    case DISPLAY_RELEASE:
        viewer->held[event->key] = false;
        return event->key == DISPLAY_BUTTON_LEFT && let_go(controls, world);
    case DISPLAY_MOTION:
        return move(controls, world, xy(event->x, event->y));
    case DISPLAY_SCROLL:
        zoom(world, event->y, true);
        return true;
    case DISPLAY_STICK:
        viewer->stick = xy(past_slack(event->x), past_slack(event->y));
        return false;
    case DISPLAY_QUIT:
        controls->quit = true;
        return false;
    default:
        return true;
    }
}

bool controls_advance(const struct controls *controls, struct world *world, double seconds) {
    struct viewer *viewer = world->viewer;
    const vec2s turn = xy(viewer_axis(viewer, 'd', 'a'), viewer_axis(viewer, 'w', 's'));
    const bool moving = controls->drag != DRAG_WORLD && world->kind->advance(world, seconds);
    if (moving) {
        const struct camera_subject subject = world->kind->subject(world);
        camera_return(&viewer->camera, &subject, (float)seconds);
    }
    if (turn.x == 0 && turn.y == 0) {
        return moving;
    }
    const float radians = RADIANS_A_SECOND * (float)seconds;
    camera_orbit(&viewer->camera, turn.x * radians, turn.y * radians);
    return true;
}
