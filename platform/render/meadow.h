/* The scenery beside the road: one tile of grass and trees, repeated. It is measured in units
 * about as long as the car, so it suits a toy and a lorry alike. */
#ifndef RENDER_MEADOW_H
#define RENDER_MEADOW_H

#include "gfx/gpu.h"

enum { MEADOW_LENGTH = 16, MEADOW_WIDTH = 3 * MEADOW_LENGTH, MEADOW_TREES = 56 };

struct tree {
    float x, z, height; /* units */
    bool conifer;
    struct rgba leaves;
};

struct tree meadow_tree(uint32_t index);

/* `foot` and `unit` are metres. Haze is from 0 to 1. */
void meadow_add_tree(struct mesh *shape, const struct tree *plant, vec3s foot, float unit,
                     float haze);

/* The tile's grass, with the trees' shadows in its alpha. 0 if memory runs out. */
GLuint meadow_texture(void);

/* Fine grey noise that roughens every surface. */
GLuint meadow_grain(void);

#endif
