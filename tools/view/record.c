#include "view/viewer.h"

#include "options/message.h"

#include <png.h>
#include <stdlib.h>

enum { PALETTE_SAMPLES = 4, DISSOLVE_FRAMES = 10, ROUND_CENTISECONDS = 80 };

struct film {
    struct viewer *viewer;
    struct display_size size;
    uint32_t frames;
    double speed; /* at the first of them */
    struct rgba *pixels;
    struct rgba *lead_in; /* the frames before a GIF's first */
    uint32_t lead_in_frames;
};

static size_t pixel_count(struct display_size size) {
    return (size_t)size.width * (size_t)size.height;
}

static bool shoot(const struct film *film, struct rgba *pixels) {
    struct viewer *viewer = film->viewer;
    const double started = pace_clock(CLOCK_MONOTONIC);
    bool quit = false;
    for (struct display_event event; display_poll(viewer->screen, &event);) {
        quit |= event.type == DISPLAY_QUIT;
    }
    viewer->kind->update(viewer, true);
    if (quit || interrupted()) {
        return fail("interrupted%s", film->pixels != NULL ? "; no file was written" : "");
    }
    const struct display_size size = display_get_size(viewer->screen);
    if (size.width != film->size.width || size.height != film->size.height) {
        return fail("the window changed size while recording; use --backend headless");
    }
    return viewer_show(film->viewer, size, started, pixels);
}

/* The rounds of a bisection are separate slides, and not one movement. */
static void skip(struct viewer *viewer, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        viewer->round += viewer->round > 0 && viewer->round < UINT32_MAX;
        (void)viewer->kind->advance(viewer, FRAME_SECONDS);
    }
}

static void rewind_film(const struct film *film) {
    film->viewer->kind->rewind(film->viewer);
    film->viewer->speed = film->speed;
    film->viewer->round = film->viewer->settings->round;
    film->viewer->notice.text[0] = '\0';
}

/* A drive seldom ends as it began. So that a GIF loops, its last frames fade into those that lead
 * up to its first. Both keep moving, and on whole waves only the scenery differs. */
static bool shoot_lead_in(const struct film *film) {
    struct viewer *viewer = film->viewer;
    for (uint32_t i = 0; i < film->lead_in_frames; i++) {
        if (!viewer->paused) { /* to where it would have come from, or as near as it can */
            viewer->kind->nudge(viewer,
                                -viewer->speed * (film->lead_in_frames - i) * FRAME_SECONDS);
            viewer->paused = false;
            viewer->notice.text[0] = '\0';
        }
        if (!shoot(film, film->lead_in + i * pixel_count(film->size))) {
            return false;
        }
        rewind_film(film);
    }
    return true;
}

static void dissolve(const struct film *film, uint32_t frame) {
    const uint32_t left = film->frames - frame;
    if (left > film->lead_in_frames) {
        return;
    }
    const size_t count = pixel_count(film->size);
    const struct rgba *lead_in = film->lead_in + (film->lead_in_frames - left) * count;
    const float share = (float)(left - 1) / (float)film->lead_in_frames;
    for (size_t i = 0; i < count; i++) {
        film->pixels[i] = colour_mix(lead_in[i], film->pixels[i], share);
    }
}

/* Draws every frame. Each goes to the GIF if there is one; otherwise the pixels get the last. */
static bool shoot_all(const struct film *film, struct gif *gif, bool *written) {
    struct pace *pace = &film->viewer->pace;
    *pace = (struct pace){.best = pace->best}; /* only these frames count */
    for (uint32_t i = 0; i < film->frames && *written; i++) {
        progress_show("drawing", i, film->frames);
        skip(film->viewer, i > 0);
        if (!shoot(film, gif != NULL || i + 1 == film->frames ? film->pixels : NULL)) {
            return false;
        }
        if (gif != NULL) {
            dissolve(film, i);
            *written =
                gif_add_frame(gif, film->pixels,
                              film->viewer->round > 0 ? ROUND_CENTISECONDS : FRAME_CENTISECONDS);
        }
    }
    progress_end();
    return true;
}

/* Looks at a few places along the drive, then goes back to the start. */
static bool sample_colours(const struct film *film, struct gif *gif) {
    for (uint32_t i = 0; i < PALETTE_SAMPLES && i < film->frames; i++) {
        skip(film->viewer, i > 0 ? MIN(film->frames / PALETTE_SAMPLES, USUAL_FRAMES) : 0);
        if (!shoot(film, film->pixels)) {
            return false;
        }
        gif_sample(gif, film->pixels);
    }
    rewind_film(film);
    return true;
}

static bool write_png(const struct film *film, FILE *stream) {
    /* The screen's alpha means nothing, so it is squeezed out. */
    const size_t count = pixel_count(film->size);
    uint8_t *bytes = (uint8_t *)film->pixels;
    for (size_t i = 0; i < 3 * count; i++) {
        bytes[i] = bytes[i / 3 * 4 + i % 3];
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)film->size.width,
                       .height = (png_uint_32)film->size.height,
                       .format = PNG_FORMAT_RGB};
    return png_image_write_to_stdio(&image, stream, 0, bytes, -3 * film->size.width, NULL) != 0;
}

static bool write_file(const struct film *film, bool animated, struct output *output) {
    struct gif *gif = NULL;
    if (animated) {
        gif = gif_create(output->stream, (uint16_t)film->size.width, (uint16_t)film->size.height);
    }
    bool written = film->pixels != NULL && (gif != NULL || !animated);
    const bool drawn =
        !written || ((!animated || (sample_colours(film, gif) && shoot_lead_in(film))) &&
                     shoot_all(film, gif, &written));
    if (animated) {
        written &= gif_finish(gif);
    } else if (drawn && written) {
        written = write_png(film, output->stream);
    }
    /* If it was the disk, committing says so. */
    if (drawn && !written && !ferror(output->stream)) {
        return fail("out of memory; try a smaller --size");
    }
    return drawn && output_commit(output);
}

bool record_run(struct viewer *viewer, struct output *output) {
    const struct display_size screen = display_get_size(viewer->screen);
    const bool animated = output->stream != NULL && path_has_extension(output->path, ".gif");
    struct film film = {.viewer = viewer, .size = screen, .frames = viewer->settings->frames};
    if (film.frames == 0) {
        const bool moves = animated && (!viewer->paused || viewer->round > 0);
        film.frames = moves ? viewer->kind->count_frames(viewer) : 1;
    }
    film.speed = viewer->speed;
    if (output->stream == NULL) {
        return shoot_all(&film, NULL, &(bool){true});
    }
    if (animated && viewer->round == 0) {
        film.lead_in_frames = MIN(DISSOLVE_FRAMES, film.frames / 4);
    }
    const size_t spare = film.lead_in_frames * pixel_count(film.size);
    film.pixels = calloc(pixel_count(screen) + spare, sizeof *film.pixels);
    film.lead_in = film.pixels != NULL ? film.pixels + pixel_count(screen) : NULL;
    const bool done = write_file(&film, animated, output);
    free(film.pixels);
    return done;
}
