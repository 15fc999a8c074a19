#include "view/viewer.h"

#include <png.h>

enum { PALETTE_SAMPLES = 4, DISSOLVE_FRAMES = 10 };
#define ROUND_SECONDS 0.8

struct film {
    struct viewer *viewer;
    struct display_size size;
    size_t area; /* pixels in a frame */
    uint32_t frames;
    double speed;        /* at the first of them */
    uint32_t lead_in;    /* frames before a GIF's first */
    struct rgba *pixels; /* of the latest frame, and then of each of those; or NULL */
    struct gif *gif;     /* or NULL */
    bool is_sound;       /* no write has failed */
};

static bool shoot(const struct film *film, struct rgba *pixels) {
    struct viewer *viewer = film->viewer;
    const double started = pace_clock(CLOCK_MONOTONIC);
    for (struct display_event event; display_poll(viewer->screen, &event);) {
        viewer->quit |= event.type == DISPLAY_QUIT;
    }
    viewer->kind->update(viewer);
    if (viewer->quit || interrupted()) {
        return fail("interrupted%s", film->pixels != NULL ? "; no file was written" : "");
    }
    const struct display_size size = display_get_size(viewer->screen);
    if (size.width != film->size.width || size.height != film->size.height) {
        return fail("the window changed size while recording; use --backend headless");
    }
    return viewer_show(viewer, started, pixels);
}

/* The rounds of a bisection are separate slides, and not one movement. */
static void skip(struct viewer *viewer, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        viewer->round += viewer->round > 0 && viewer->round < UINT32_MAX;
        (void)viewer->kind->advance(viewer, FRAME_SECONDS);
    }
}

static void rewind_film(const struct film *film) {
    film->viewer->kind->restart(film->viewer, false);
    viewer_reset(film->viewer);
    film->viewer->speed = film->speed;
    film->viewer->notice.text[0] = '\0';
}

/* Looks at a few places along the drive, for the colours.
 *
 * A drive seldom ends as it began. So that a GIF loops, its last frames fade into those that lead
 * up to its first. Both keep moving, and on whole waves only the scenery differs. */
static bool prepare_gif(const struct film *film) {
    struct viewer *viewer = film->viewer;
    for (uint32_t i = 0; i < PALETTE_SAMPLES && i < film->frames; i++) {
        skip(viewer, i > 0 ? MIN(film->frames / PALETTE_SAMPLES, USUAL_FRAMES) : 0);
        if (!shoot(film, film->pixels)) {
            return false;
        }
        gif_sample(film->gif, film->pixels);
    }
    for (uint32_t early = film->lead_in; early > 0; early--) {
        rewind_film(film);
        if (!viewer->paused) { /* to where it would have come from, or as near as it can */
            viewer->kind->nudge(viewer, -viewer->speed * early * FRAME_SECONDS);
            viewer->paused = false;
            viewer->notice.text[0] = '\0';
        }
        if (!shoot(film, film->pixels + early * film->area)) {
            return false;
        }
    }
    rewind_film(film);
    return true;
}

/* Draws every frame. Each goes to the GIF if there is one; otherwise the pixels get the last. */
static bool shoot_all(struct film *film) {
    struct viewer *viewer = film->viewer;
    viewer->pace = (struct pace){.best = viewer->pace.best}; /* only these frames count */
    for (uint32_t left = film->frames; left > 0 && film->is_sound; left--) {
        progress_show("drawing", film->frames - left, film->frames);
        skip(viewer, left < film->frames);
        if (!shoot(film, film->gif != NULL || left == 1 ? film->pixels : NULL)) {
            return false;
        }
        for (size_t i = 0; left <= film->lead_in && i < film->area; i++) {
            film->pixels[i] = colour_mix(film->pixels[left * film->area + i], film->pixels[i],
                                         (float)(left - 1) / (float)film->lead_in);
        }
        const double seconds = viewer->round > 0 ? ROUND_SECONDS : FRAME_SECONDS;
        film->is_sound = film->gif == NULL || gif_add_frame(film->gif, film->pixels, seconds);
    }
    progress_end();
    return true;
}

static bool write_png(const struct film *film, FILE *stream) {
    /* The screen's alpha means nothing, so it is squeezed out. */
    uint8_t *bytes = (uint8_t *)film->pixels;
    for (size_t i = 0; i < 3 * film->area; i++) {
        bytes[i] = bytes[i / 3 * 4 + i % 3];
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)film->size.width,
                       .height = (png_uint_32)film->size.height,
                       .format = PNG_FORMAT_RGB};
    return png_image_write_to_stdio(&image, stream, 0, bytes, -3 * film->size.width, NULL) != 0;
}

/* It trims the speed, so that a whole number of frames show it all. */
static uint32_t count_frames(struct viewer *viewer) {
    const double exact = viewer->kind->film_length(viewer);
    if (exact < 1) {
        return USUAL_FRAMES;
    }
    const double frames = fmin(round(exact), UINT32_MAX);
    viewer->speed *= exact / frames;
    return (uint32_t)frames;
}

bool record_run(struct viewer *viewer, struct output *output) {
    const bool animated = output->stream != NULL && path_has_extension(output->path, ".gif");
    const bool moves = animated && (!viewer->paused || viewer->round > 0);
    struct film film = {
        .viewer = viewer, .size = display_get_size(viewer->screen), .is_sound = true};
    film.area = (size_t)film.size.width * (size_t)film.size.height;
    film.frames = viewer->settings->frames;
    if (film.frames == 0) {
        film.frames = moves ? count_frames(viewer) : 1;
    }
    film.speed = viewer->speed;
    film.lead_in = animated && viewer->round == 0 ? MIN(DISSOLVE_FRAMES, film.frames / 4) : 0;
    if (output->stream == NULL) {
        return shoot_all(&film);
    }
    film.pixels = g_try_new0(struct rgba, (1 + film.lead_in) * film.area);
    bool drawn = true;
    if (film.pixels == NULL) {
        film.is_sound = false;
    } else if (animated) {
        film.gif = gif_create(output->stream, film.size);
        drawn = prepare_gif(&film) && shoot_all(&film);
        film.is_sound &= gif_finish(film.gif);
    } else {
        drawn = shoot_all(&film);
        film.is_sound = drawn && write_png(&film, output->stream);
    }
    g_free(film.pixels);
    /* If it was the disk, committing says so. */
    if (drawn && !film.is_sound && !ferror(output->stream)) {
        return fail("out of memory; try a smaller --size");
    }
    return drawn && output_commit(output);
}
