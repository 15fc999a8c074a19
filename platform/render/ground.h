/* The ground near the car, streamed through a ring of buffers. A piece is built as it comes into
 * reach and overwrites one that has dropped out. */
#ifndef RENDER_GROUND_H
#define RENDER_GROUND_H

#include "render/land.h"
#include "render/shadow.h"

/* One slot is spare, so that the piece overwritten is not one that is still being drawn. */
enum { PIECES_EACH_WAY = 6, GROUND_SLOTS = 2 * PIECES_EACH_WAY + 2 };

typedef struct ground_piece {
    gpu_mesh buffers;
    bool built;
    int64_t x, y; /* LSB: its origin */
} ground_piece;

typedef struct ground {
    const trundle_scene *scene;
    land_style style;
    ground_piece slots[GROUND_SLOTS];
    GLuint meadow, grain;
} ground;

/* False if memory runs out. */
bool ground_start(ground *self);

void ground_set_scene(ground *self, const trundle_scene *scene, const render_extent *car_size);
void ground_draw(ground *self, gpu *device, const render_frame *frame, const shadow *cast,
                 mesh *scratch);

#endif
