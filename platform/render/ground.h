/* The ground near the car, streamed through a ring of buffers. A piece is built as it comes into
 * reach and overwrites one that has dropped out. */
#ifndef RENDER_GROUND_H
#define RENDER_GROUND_H

#include "render/land.h"
#include "render/shadow.h"

/* One slot is spare, so that the piece overwritten is not one that is still being drawn. */
enum { PIECES_EACH_WAY = 6, GROUND_SLOTS = 2 * PIECES_EACH_WAY + 2 };

struct ground_piece {
    struct gpu_mesh buffers;
    bool built;
    int64_t x, y; /* LSB: its origin */
};

struct ground {
    const trundle_scene *scene;
    struct land_style style;
    struct ground_piece slots[GROUND_SLOTS];
    GLuint meadow, grain;
};

/* False if memory runs out. */
bool ground_start(struct ground *self);

void ground_set_scene(struct ground *self, const trundle_scene *scene,
                      const struct render_extent *car_size);
void ground_draw(struct ground *self, struct gpu *device, const struct render_frame *frame,
                 const struct shadow *cast, struct mesh *scratch);

#endif
