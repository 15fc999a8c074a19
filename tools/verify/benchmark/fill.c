/* The least that a frame can cost: it clears a window of 1280 by 720 and fills it with one
 * gradient. It prints its times as trundle-view --stats does. */
#include "display/display.h"
#include "gfx/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 200 };

static const char vertex[] = "attribute vec4 a_position; varying vec2 v_at;"
                             "void main() { v_at = a_position.xy * 0.5 + 0.5;"
                             "gl_Position = vec4(a_position.xy, 0.0, 1.0); }";
static const char fragment[] = "varying vec2 v_at;"
                               "void main() { gl_FragColor = vec4(v_at, 0.5, 1.0); }";

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

int main(void) {
    static struct mesh shape;
    struct display_error error;
    struct display *screen = display_open(
        &(struct display_options){.backend = "glfw", .title = "fill", .width = 1280, .height = 720},
        &error);
    if (screen == NULL) {
        fprintf(stderr, "bench-fill: %s\n", error.text);
        return EXIT_FAILURE;
    }
    struct gpu device = {0};
    mesh_clear(&shape);
    mesh_quad(&shape, xyz(-1, -1, 0), xyz(1, -1, 0), xyz(-1, 1, 0), xyz(1, 1, 0));
    const struct gpu_mesh square = gpu_mesh_from(&shape);
    gpu_use(&device, gpu_program_create(&device, vertex, "", fragment));
    double started = 0;
    double spent = 0;
    bool shown = gpu_is_sound(&device);
    for (int32_t i = 0; i <= FRAMES && shown; i++) {
        if (i == 1) { /* the first warms the driver up */
            started = milliseconds(CLOCK_MONOTONIC);
            spent = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        }
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        gpu_draw(&device, &square);
        shown = display_present(screen, &error);
    }
    printf("frame time: %.2f ms mean\nprocessor time: %.2f ms mean\n",
           (milliseconds(CLOCK_MONOTONIC) - started) / (double)FRAMES,
           (milliseconds(CLOCK_PROCESS_CPUTIME_ID) - spent) / (double)FRAMES);
    display_close(screen);
    return shown ? EXIT_SUCCESS : EXIT_FAILURE;
}
