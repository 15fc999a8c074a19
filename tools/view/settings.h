/* The command line of trundle-view. */
#ifndef VIEW_SETTINGS_H
#define VIEW_SETTINGS_H

#include "options/shared.h"

enum { BACKEND_AUTO, BACKEND_GLFW, BACKEND_KMS, BACKEND_HEADLESS };
enum { CAMERA_CHASE, CAMERA_SIDE, CAMERA_ORBIT, CAMERA_COUNT };
enum { QUALITY_AUTO }; /* the levels of enum quality follow */
static const char *const quality_names[] = {"best", "high", "medium", "low", "lowest"};
enum { VALUE_WORST, VALUE_BEST, VALUE_SHARE };

#define ZOOM_LEAST 0.01
#define ZOOM_MOST 20.0
#define ELEVATION_MOST 89.0

struct picture_size {
    int32_t width, height; /* 0 if not given */
};

struct look {
    bool given;
    double bearing, elevation; /* degrees */
};

struct view_settings {
    struct request request;
    char **words; /* of the command line, after the name */
    int backend, camera, quality;
    const char *device, *out;
    const char *drape;
    int value; /* that the draped map holds */
    struct given_length along, start;
    struct picture_size size;
    struct look look;
    struct given_length speed;
    double zoom;
    double pan[3];          /* m: forward, up and to the right */
    uint32_t frames, round; /* 0 if not given */
    bool paused, construction, ghost, worst, panel, no_panel, no_smoothing, stats;
};

bool settings_parse(struct view_settings *s, int argc, char **argv);

static inline bool settings_give_course(const struct view_settings *settings) {
    return settings->request.check.path != NULL || settings->request.surface.poses != NULL;
}

/* Prints the ground, the vehicle and the like as they were given, each with a space after it. It
 * leaves out settings that have one of these purposes, or whose names are in the spaced list. */
void settings_print_given(const struct view_settings *settings, uint32_t purposes,
                          const char *names);

#endif
