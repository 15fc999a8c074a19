#include "view/surface/film.h"

#include "view/surface/driving.h"

/* A path is shown to its end, and faster if that would be long and no speed was given. */
static uint32_t natural_frames(const struct surface_world *self) {
    struct viewer *viewer = self->base.viewer;
    if (viewer->paused || !self->replay.given) {
        return viewer->paused ? 1 : USUAL_FRAMES;
    }
    const double metres =
        viewer->speed > 0 ? self->replay.path.course.length - self->now.along : self->now.along;
    const double exact = metres / fabs(viewer->speed) / film_seconds(1);
    const double frames =
        fmin(ceil(exact), viewer->settings->speed.given ? UINT32_MAX : 2 * USUAL_FRAMES);
    if (frames < 1) {
        return USUAL_FRAMES;
    }
    viewer->speed *= exact / frames;
    return (uint32_t)frames;
}

struct film_plan surface_plan_film(struct world *world, uint32_t frames) {
    struct surface_world *self = (struct surface_world *)world;
    frames = frames > 0 ? frames : natural_frames(self);
    self->film_speed = world->viewer->speed;
    return (struct film_plan){frames, FRAME_CENTISECONDS, true};
}

void surface_skip(struct world *world, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        (void)surface_advance(world, film_seconds(1));
    }
}

void surface_rewind(struct world *world) {
    struct surface_world *self = (struct surface_world *)world;
    self->now = self->start;
    world->viewer->speed = self->film_speed;
    world->viewer->notice[0] = '\0';
}

void surface_back_up(struct world *world, uint32_t frames) {
    if (!world->viewer->paused) {
        surface_move((struct surface_world *)world, -world->viewer->speed * film_seconds(frames));
        world->viewer->notice[0] = '\0';
    }
}
