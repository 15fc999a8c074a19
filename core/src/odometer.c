/* The path's length is that of its chords, corrected by a third of what halving them gains. A step
 * is halved while that gain is large, or while it would cut a corner. Relative error under 10^-6.
 */
#include "odometer.h"
#include "piece.h"

#ifndef CELLS
#define CELLS 4
#endif
#ifndef LEAST
#define LEAST 1
#endif
#ifndef GAIN
#define GAIN 1
#endif
#ifndef FLOOR
#define FLOOR 64
#endif
#ifndef CORNER
#define CORNER 1
#endif

COMPACT q16 trundle_cell_width(const trundle_scene *scene) {
    q16 width = Q16_ONE / 2;
    while (width > 64 && width * CELLS > scene->prepared.grain) {
        width /= 2;
    }
    return width;
}

COMPACT static int64_t chord(local run, local from, local to) {
    return trundle_length((fine)run * 8, ((fine)to - from) * 8);
}

COMPACT int64_t trundle_measure(search *s, local x) {
    const trundle_scene *scene = s->scene;
    int64_t length = 0;
    local done = 0;
    local y = s->rear.y;
    local lean = s->rear.lean_x;
    for (local half = x; x - done > 1;) {
        spot node;
        half = half < (x - done) / 2 ? half : (x - done) / 2;
        scene->ground.kind->rest(s, done + half, &node);
        local middle_y = node.y;
        local jump = lean - 2 * node.lean_x;
        scene->ground.kind->rest(s, done + 2 * half, &node);
        int64_t halves = chord(half, y, middle_y) + chord(half, middle_y, node.y);
        int64_t gain = halves - chord(2 * half, y, node.y);
        /* Where a wheel changes contact, its lean jumps and the path turns by that over the radius.
         * Chords would cut the corner by about half * angle^2 / 4. */
        jump = (local)magnitude(jump + node.lean_x) / 2 - 2;
        local radius = scene->vehicle.radius * LOCAL_LSB;
        if (half > LEAST &&
            (gain > half / GAIN + scene->prepared.noise * FLOOR ||
             (jump > 0 && trundle_scale(trundle_scale(half, jump, radius), jump, radius) >
                              scene->prepared.noise * CORNER / 4))) {
            half /= 2;
            continue;
        }
        length += halves + trundle_dot((int32_t)gain, Q30_ONE / 3, 0, 0);
        done += 2 * half;
        y = node.y;
        lean = node.lean_x;
        half *= 2;
    }
    return length;
}

COMPACT void trundle_wind(search *s, trundle_odometer *odometer, q16 x, const int64_t *length) {
    q16 width = trundle_cell_width(s->scene);
    if ((odometer->x & (width - 1)) != 0) {
        odometer->x = 0; /* it is another scene's */
        odometer->length = 0;
    }
    for (;;) {
        int32_t is_past = length == NULL ? odometer->x > x : odometer->length > *length;
        if (!trundle_begin(s, s->scene, (q16)((uint32_t)odometer->x - (uint32_t)(is_past * width)),
                           s)) {
            return;
        }
        s->scene->ground.kind->rest(s, 0, &s->rear);
        if (!is_past && length == NULL && (uint32_t)x - (uint32_t)s->x < (uint32_t)width) {
            return;
        }
        uint64_t cell = (uint64_t)trundle_measure(s, width * LOCAL_LSB);
        int64_t next = (int64_t)((uint64_t)odometer->length + (is_past ? 0 - cell : cell));
        if (!is_past && length != NULL && next > *length) {
            return;
        }
        odometer->length = next;
        odometer->x = (q16)((uint32_t)s->x + (uint32_t)(is_past ? 0 : width));
    }
}
