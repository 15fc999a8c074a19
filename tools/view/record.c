#include "view/record.h"

#include "lib/options/progress.h"
#include "view/construction.h"
#include "view/gif.h"
#include "view/interrupt.h"

#include <png.h>
#include <stdlib.h>

enum { FRAME_CENTISECONDS = 4, ROUND_CENTISECONDS = 80, USUAL_FRAMES = 150, PALETTE_SAMPLES = 4 };

struct film {
    struct viewer *viewer;
    struct display_size screen, size; /* as drawn, and in the file */
    struct rgba *pixels;
    uint32_t frames;
};

/* The x at which a GIF has shown it all: an end of the drive, or one longest wave on. */
static int64_t natural_end(const struct viewer *viewer) {
    const struct drive *drive = &viewer->drive;
    const trundle_ground *ground = &viewer->job.scene->ground;
    const int64_t end = drive->ends[drive->speed > 0];
    if (end != INT64_MIN && end != INT64_MAX) {
        return end;
    }
    double wavelength = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        const double wavenumber = fabsf(to_metres(ground->waves[i].wavenumber));
        wavelength = fmax(wavelength, wavenumber > 0 ? 2 * GLM_PI / wavenumber : 0);
    }
    /* Whole waves, so that the car ends as it began, and enough of them to be worth watching. */
    const double waves = wavelength > 0 ? ceil(fabs(drive->speed) / wavelength) : 0;
    return drive->pose.rear.centre.x +
           llround(copysign(waves * wavelength, drive->speed) * Q16_ONE);
}

/* How long a GIF is when --frames does not say. */
static uint32_t natural_frames(struct viewer *viewer, const struct settings *settings) {
    struct drive *drive = &viewer->drive;
    if (viewer->round > 0) {
        const uint32_t last = bisection_at(drive, 0).count;
        return last > viewer->round ? last - viewer->round + 1 : 1;
    }
    if (viewer->paused) {
        return 1;
    }
    const double exact =
        drive_distance_to(drive, natural_end(viewer)) / drive->speed * 100 / FRAME_CENTISECONDS;
    const bool end_given =
        drive->speed > 0 ? settings->request.to.given : settings->request.from.given;
    if (exact < 1 || (exact > 2 * USUAL_FRAMES && !end_given)) {
        return USUAL_FRAMES;
    }
    const double frames = fmin(round(exact), UINT32_MAX);
    drive->speed *= exact / frames;
    return (uint32_t)frames;
}

static void advance(struct viewer *viewer, uint32_t frames) {
    if (viewer->round > 0) {
        viewer->round += frames < UINT32_MAX - viewer->round ? frames : 0;
    } else if (!viewer->paused) {
        drive_cruise(&viewer->drive, (double)frames * FRAME_CENTISECONDS / 100);
    }
}

static struct rgba mean_of(const struct rgba *row, const struct rgba *next) {
    return (struct rgba){(uint8_t)((row[0].r + row[1].r + next[0].r + next[1].r + 2) / 4),
                         (uint8_t)((row[0].g + row[1].g + next[0].g + next[1].g + 2) / 4),
                         (uint8_t)((row[0].b + row[1].b + next[0].b + next[1].b + 2) / 4),
                         UINT8_MAX};
}

static void halve(struct rgba *pixels, size_t width, size_t height) {
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const struct rgba *corner = &pixels[4 * y * width + 2 * x];
            pixels[y * width + x] = mean_of(corner, corner + 2 * width);
        }
    }
}

static bool shoot(const struct film *film, struct rgba *pixels) {
    struct viewer *viewer = film->viewer;
    const double started = stats_clock();
    bool quit = false;
    for (struct display_event event; display_poll(viewer->screen, &event);) {
        quit |= event.type == DISPLAY_QUIT;
    }
    viewer_update(viewer, true);
    if (quit || interrupted()) {
        return fail("interrupted%s", film->pixels != NULL ? "; no file was written" : "");
    }
    const struct display_size size = display_get_size(viewer->screen);
    if (size.width != film->screen.width || size.height != film->screen.height) {
        return fail("the window changed size while recording; use --backend headless");
    }
    if (!viewer_show(viewer, film->screen, started, pixels)) {
        return false;
    }
    if (pixels != NULL && size.width != film->size.width) {
        halve(pixels, (size_t)film->size.width, (size_t)film->size.height);
    }
    return true;
}

/* Draws every frame. Each goes to the GIF if there is one; otherwise the pixels get the last. */
static bool shoot_all(const struct film *film, struct gif *gif, bool *written) {
    const uint16_t delay = film->viewer->round > 0 ? ROUND_CENTISECONDS : FRAME_CENTISECONDS;
    for (uint32_t i = 0; i < film->frames && *written; i++) {
        progress_show("drawing", i, film->frames);
        advance(film->viewer, i > 0);
        if (!shoot(film, gif != NULL || i + 1 == film->frames ? film->pixels : NULL)) {
            return false;
        }
        *written = gif == NULL || gif_add_frame(gif, film->pixels, delay);
    }
    progress_end();
    return true;
}

/* Looks at a few places along the drive, then goes back to the start. */
static bool sample_colours(const struct film *film, struct gif *gif) {
    struct viewer *viewer = film->viewer;
    const struct drive drive = viewer->drive;
    const uint32_t round = viewer->round;
    for (uint32_t i = 0; i < PALETTE_SAMPLES && i < film->frames; i++) {
        if (!shoot(film, film->pixels)) {
            return false;
        }
        gif_sample(gif, film->pixels);
        advance(viewer, film->frames / PALETTE_SAMPLES);
    }
    viewer->drive = drive;
    viewer->round = round;
    viewer->ghost.most = 0;
    viewer->stats = (struct stats){0};
    return true;
}

static bool write_png(const struct film *film, FILE *stream) {
    /* The screen's alpha means nothing, so it is squeezed out. */
    const size_t count = (size_t)film->size.width * (size_t)film->size.height;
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
        !written || ((!animated || sample_colours(film, gif)) && shoot_all(film, gif, &written));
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

bool record_run(struct viewer *viewer, const struct settings *settings, struct output *output,
                bool doubled) {
    const struct display_size screen = display_get_size(viewer->screen);
    struct film film = {viewer, screen, screen, NULL, settings->frames};
    if (doubled) {
        film.screen.scale *= 2;
        film.size.width /= 2;
        film.size.height /= 2;
    }
    if (output->stream == NULL) {
        return shoot_all(&film, NULL, &(bool){true});
    }
    const bool animated = path_has_extension(output->path, ".gif");
    if (film.frames == 0) {
        film.frames = animated ? natural_frames(viewer, settings) : 1;
    }
    film.pixels = calloc((size_t)screen.width * (size_t)screen.height, sizeof *film.pixels);
    const bool done = write_file(&film, animated, output);
    free(film.pixels);
    return done;
}
