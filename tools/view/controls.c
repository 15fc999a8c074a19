#include "view/controls.h"

#include "view/construction.h"
#include "view/tune.h"

#include <stdio.h>

#define NOTCH 1.1
#define SPEED_NOTCH 1.25
#define ZOOM_NOTCH 1.12F
#define RADIANS_A_PIXEL 0.006F
#define RADIANS_A_SECOND 1.5F

enum { STEPS_A_WHEELBASE = 50, PIXELS_A_WHEELBASE = 200 };

/* By hand, which stops the cruise. */
static void nudge(struct viewer *viewer, double wheelbases) {
    viewer->paused = true;
    viewer->round = 0;
    (void)drive_roll(&viewer->drive, wheelbases * to_metres(viewer->job.scene->vehicle.wheelbase));
}

static void change_speed(struct drive *drive, double factor) {
    drive->speed = copysign(fmin(fmax(fabs(drive->speed) * factor, 0.0001), 1000), drive->speed);
}

static void show_construction(struct viewer *viewer, bool shown) {
    if (shown && !viewer->shows_construction) {
        viewer->camera.mode = CAMERA_SIDE;
    }
    viewer->shows_construction = shown;
    viewer->round = shown ? viewer->round : 0;
}

/* After the last round comes the finished pose, and then the first again. */
static void step_round(struct viewer *viewer, bool forward) {
    const uint32_t last = bisection_at(&viewer->drive, 0).count;
    const uint32_t now = viewer->round < last ? viewer->round : last;
    show_construction(viewer, true);
    viewer->paused = true;
    viewer->round = (now + (forward ? 1 : last)) % (last + 1);
}

static void go_to_worst(struct viewer *viewer) {
    if (viewer->job.scene->vehicle.underside_count == 0) {
        viewer->notice = "no underside: give --clearance or --vehicle";
    } else {
        viewer->wants_worst = viewer->paused = true;
    }
}

/* The options that, added to the command line, start where the viewer is now. */
static void print_view(const struct viewer *viewer) {
    static const char *const cameras[] = {"chase", "side", "orbit"};
    const struct job *job = &viewer->job;
    const struct camera *camera = &viewer->camera;
    printf("--at %s --radius %s --wheelbase %s --camera %s --zoom %.3g",
           wide_text(viewer->drive.pose.rear.centre.x + job->origin_x * Q16_ONE, unit_metre).text,
           wide_text(job->scene->vehicle.radius, unit_metre).text,
           wide_text(job->scene->vehicle.wheelbase, unit_metre).text, cameras[camera->mode],
           (double)camera_zoom_of(camera));
    if (camera->mode == CAMERA_ORBIT) {
        printf(" --look %.1f,%.1f", (double)glm_deg(camera->bearing),
               (double)glm_deg(camera->elevation));
    }
    for (uint32_t i = 0; !job_has_profile(job) && i < job->scene->ground.count; i++) {
        const trundle_wave *wave = &job->scene->ground.waves[i];
        printf(" --wave %s,%s,%s", wide_text(wave->amplitude, unit_metre).text,
               wide_text(wave->wavenumber, unit_metre).text,
               wide_text(wave->phase, unit_metre).text);
    }
    if (viewer->round > 0) {
        printf(" --round %u", viewer->round);
    }
    printf("%s%s%s\n", viewer->shows_construction ? " --construction" : "",
           viewer->shows_ghost ? " --ghost" : "", viewer->paused ? " --paused" : "");
    (void)fflush(stdout);
}

/* These act again while the key is held. */
static void repeating_key(struct viewer *viewer, int32_t key) {
    switch (key) {
    case '.':
    case ',':
        nudge(viewer, (key == '.' ? 1.0 : -1.0) / STEPS_A_WHEELBASE);
        break;
    case DISPLAY_KEY_UP:
    case DISPLAY_KEY_DOWN:
        change_speed(&viewer->drive, key == DISPLAY_KEY_UP ? SPEED_NOTCH : 1 / SPEED_NOTCH);
        break;
    case '=':
    case '-':
        camera_zoom(&viewer->camera, key == '=' ? ZOOM_NOTCH : 1 / ZOOM_NOTCH);
        break;
    case 't':
    case 'g':
        tune_radius(viewer, key == 't' ? NOTCH : 1 / NOTCH);
        break;
    case 'y':
    case 'h':
        tune_wheelbase(viewer, key == 'y' ? NOTCH : 1 / NOTCH);
        break;
    case 'u':
    case 'j':
        tune_waves(viewer, key == 'u' ? NOTCH : 1 / NOTCH);
        break;
    case 'b':
    case 'n':
        step_round(viewer, key == 'b');
        break;
    default:
        break;
    }
}

static void single_key(struct viewer *viewer, int32_t key) {
    struct request *request = &viewer->job.request;
    switch (key) {
    case ' ':
    case DISPLAY_BUTTON_MIDDLE:
        viewer->paused = !viewer->paused;
        break;
    case 'r':
        viewer->drive.speed = -viewer->drive.speed;
        break;
    case DISPLAY_KEY_HOME:
        (void)drive_start(&viewer->drive, &viewer->job);
        break;
    case '1':
    case '2':
    case '3':
        viewer->camera.mode = CAMERA_CHASE + key - '1';
        break;
    case DISPLAY_KEY_TAB:
        viewer->camera.mode = (viewer->camera.mode + 1) % CAMERA_COUNT;
        break;
    case 'v':
        request->solver = request->solver == SOLVER_FAST ? SOLVER_BISECT : SOLVER_FAST;
        (void)drive_jump(&viewer->drive, viewer->drive.pose.rear.centre.x);
        break;
    case 'c':
        show_construction(viewer, !viewer->shows_construction);
        break;
    case 'f':
        viewer->shows_ghost = !viewer->shows_ghost;
        break;
    case 'x':
        go_to_worst(viewer);
        break;
    case 'p':
        viewer->shows_panel = !viewer->shows_panel;
        break;
    case DISPLAY_KEY_ENTER:
        print_view(viewer);
        break;
    default:
        break;
    }
}

static void drag(const struct controls *controls, struct viewer *viewer,
                 const struct display_event *event) {
    if (controls->held[DISPLAY_BUTTON_LEFT]) {
        camera_orbit(&viewer->camera, -RADIANS_A_PIXEL * event->x, RADIANS_A_PIXEL * event->y);
    } else if (controls->held[DISPLAY_BUTTON_RIGHT]) {
        nudge(viewer, event->x / PIXELS_A_WHEELBASE);
    }
}

void controls_handle(struct controls *controls, struct viewer *viewer,
                     const struct display_event *event) {
    switch (event->type) {
    case DISPLAY_PRESS:
        controls->held[event->key] = true;
        controls->quit |= event->key == 'q' || event->key == DISPLAY_KEY_ESCAPE;
        viewer->notice = NULL;
        single_key(viewer, event->key);
        repeating_key(viewer, event->key);
        break;
    case DISPLAY_REPEAT:
        repeating_key(viewer, event->key);
        break;
    case DISPLAY_RELEASE:
        controls->held[event->key] = false;
        break;
    case DISPLAY_MOTION:
        drag(controls, viewer, event);
        break;
    case DISPLAY_SCROLL:
        camera_zoom(&viewer->camera, powf(ZOOM_NOTCH, event->y));
        break;
    case DISPLAY_QUIT:
        controls->quit = true;
        break;
    }
}

/* 1, -1, or 0 for both or neither. */
static float axis(const struct controls *controls, int32_t more, int32_t less) {
    return (float)(controls->held[more] - controls->held[less]);
}

void controls_advance(const struct controls *controls, struct viewer *viewer, double seconds) {
    const float pedal = axis(controls, DISPLAY_KEY_RIGHT, DISPLAY_KEY_LEFT);
    const vec2s turn = xy(axis(controls, 'd', 'a'), axis(controls, 'w', 's'));
    if (pedal != 0) {
        viewer->drive.speed = copysign(viewer->drive.speed, pedal);
        (void)drive_roll(&viewer->drive, viewer->drive.speed * seconds);
    } else if (!viewer->paused) {
        drive_cruise(&viewer->drive, seconds);
    }
    if (pedal != 0 || !viewer->paused) {
        viewer->round = 0;
    }
    if (turn.x != 0 || turn.y != 0) {
        const float radians = RADIANS_A_SECOND * (float)seconds;
        camera_orbit(&viewer->camera, turn.x * radians, turn.y * radians);
    }
}
