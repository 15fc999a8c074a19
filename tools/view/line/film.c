#include "view/line/line.h"

enum { ROUND_CENTISECONDS = 80 };

/* The x at which a GIF has shown it all: an end of the drive, or one longest wave on. */
static int64_t natural_end(const struct line_world *line, double speed) {
    const struct line_drive *drive = &line->drive;
    const trundle_ground *ground = &line->job.scene->ground;
    const int64_t end = drive->ends[speed > 0];
    if (end != INT64_MIN && end != INT64_MAX) {
        return end;
    }
    double wavelength = 0;
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        const double wavenumber = fabsf(to_metres(ground->waves[i].wavenumber));
        wavelength = fmax(wavelength, wavenumber > 0 ? 2 * GLM_PI / wavenumber : 0);
    }
    /* Whole waves, so that the car ends as it began, and enough of them to be worth watching. */
    const double waves = wavelength > 0 ? ceil(fabs(speed) / wavelength) : 0;
    return drive->pose.rear.centre.x + llround(copysign(waves * wavelength, speed) * Q16_ONE);
}

/* Trims the speed, so that the drive takes a whole number of frames. */
static uint32_t natural_frames(struct line_world *line) {
    struct viewer *viewer = line->base.viewer;
    const struct request *request = &line->job.request;
    if (line->round > 0) {
        const uint32_t last = bisection_at(&line->drive, 0).count;
        return last > line->round ? last - line->round + 1 : 1;
    }
    if (viewer->paused) {
        return 1;
    }
    const double exact = drive_distance_to(&line->drive, natural_end(line, viewer->speed)) /
                         viewer->speed / film_seconds(1);
    const bool end_given = viewer->speed > 0 ? request->to.given : request->from.given;
    if (exact < 1 || (exact > 2 * USUAL_FRAMES && !end_given)) {
        return USUAL_FRAMES;
    }
    const double frames = fmin(round(exact), UINT32_MAX);
    viewer->speed *= exact / frames;
    return (uint32_t)frames;
}

struct film_plan line_plan_film(struct world *world, uint32_t frames) {
    struct line_world *line = (struct line_world *)world;
    const struct film_plan plan = {frames > 0 ? frames : natural_frames(line),
                                   line->round > 0 ? ROUND_CENTISECONDS : FRAME_CENTISECONDS,
                                   line->round == 0};
    line->film_drive = line->drive;
    line->film_speed = world->viewer->speed;
    line->film_round = line->round;
    return plan;
}

void line_skip(struct world *world, uint32_t frames) {
    struct line_world *line = (struct line_world *)world;
    if (line->round > 0) {
        line->round += frames < UINT32_MAX - line->round ? frames : 0;
    } else if (!world->viewer->paused) {
        line_cruise(line, film_seconds(frames));
    }
}

void line_rewind(struct world *world) {
    struct line_world *line = (struct line_world *)world;
    line->drive = line->film_drive;
    world->viewer->speed = line->film_speed;
    line->round = line->film_round;
    line->ghost.most = 0;
}

void line_back_up(struct world *world, uint32_t frames) {
    struct line_world *line = (struct line_world *)world;
    if (!world->viewer->paused) {
        (void)drive_roll(&line->drive, -world->viewer->speed * film_seconds(frames));
    }
}
