#include "render/meadow.h"

#include "render/frame.h"

#include <stb_perlin.h>
#include <stdlib.h>

enum { GRASS_COLUMNS = 256, GRASS_ROWS = 512, GRAIN_SIDE = 128, TREE_STEPS = 11 };

/* From 0 to 1, and the same for the same arguments. */
static float scatter(uint32_t index, uint32_t salt) {
    uint32_t bits = index * 0x9E3779B1U + salt * 0x85EBCA6BU + 1;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return (float)((bits ^ (bits >> 15)) & 0xFFFFU) / 0xFFFF;
}

/* Most stand on the left. Those on the right keep back, where the cameras do not go. */
struct tree meadow_tree(uint32_t index) {
    const bool right = index % 3 == 0;
    const float out = scatter(index, 1);
    const bool conifer = scatter(index, 2) < 0.6F;
    const struct rgba dark =
        conifer ? (struct rgba){44, 104, 72, 255} : (struct rgba){88, 146, 58, 255};
    const struct rgba light =
        conifer ? (struct rgba){72, 134, 78, 255} : (struct rgba){160, 176, 64, 255};
    return (struct tree){.x = (float)MEADOW_LENGTH * ((float)index + 0.9F * scatter(index, 3)) /
                              (float)MEADOW_TREES,
                         .z = right ? 3.6F + 13 * out * out : -1.7F - 15 * out * out,
                         .height = (conifer ? 0.7F : 0.5F) + 0.35F * scatter(index, 4),
                         .conifer = conifer,
                         .leaves = colour_mix(dark, light, scatter(index, 5))};
}

void meadow_add_tree(struct mesh *shape, const struct tree *plant, vec3s foot, float unit,
                     float haze) {
    const float h = plant->height * unit;
    const vec2s trunk[] = {xy(0.04F * h, -0.3F * h), xy(0.025F * h, 0.4F * h)};
    const vec2s crown[] = {xy(0, 0.24F * h),         xy(0.19F * h, 0.28F * h),
                           xy(0.31F * h, 0.42F * h), xy(0.33F * h, 0.6F * h),
                           xy(0.26F * h, 0.8F * h),  xy(0.13F * h, 0.93F * h),
                           xy(0, 0.96F * h)};
    shape->placement =
        glms_rotate_z(glms_rotate_x(glms_translate_make(foot), -GLM_PI_2f), 9 * plant->x);
    shape->colour = colour_mix((struct rgba){112, 84, 62, 255}, colour_haze, haze);
    mesh_lathe(shape, trunk, COUNT(trunk), 4);
    shape->colour = colour_mix(plant->leaves, colour_haze, haze);
    for (uint32_t tier = 0; plant->conifer && tier < 3; tier++) {
        const float up = (float)tier;
        const vec2s cone[] = {xy((0.27F - 0.06F * up) * h, (0.14F + 0.23F * up) * h),
                              xy(0, (0.62F + 0.19F * up) * h)};
        mesh_lathe(shape, cone, COUNT(cone), TREE_STEPS);
    }
    if (!plant->conifer) {
        mesh_lathe(shape, crown, COUNT(crown), TREE_STEPS);
    }
    shape->placement = glms_mat4_identity();
}

/* Repeats every `cells` in u and v, which run from 0 to 1. About -1 to 1. */
static float tiled_noise(float u, float v, int cells) {
    return stb_perlin_noise3(u * (float)cells, v * (float)cells, 0.4F, cells, cells, 0);
}

/* Darkens an oval on the side away from the sun. */
static void shade_tree(struct rgba *pixels, struct tree plant) {
    const vec2s away = glms_vec2_normalize(xy(-sun_direction.x, -sun_direction.z));
    const vec2s per_unit =
        xy((float)GRASS_COLUMNS / (float)MEADOW_LENGTH, (float)GRASS_ROWS / (float)MEADOW_WIDTH);
    const vec2s foot = xy(plant.x, plant.z + (float)MEADOW_WIDTH / 2);
    const int32_t reach = (int32_t)(1.2F * plant.height * per_unit.x);
    for (int32_t i = 0; i < 4 * reach * reach; i++) {
        const int32_t column = (int32_t)(foot.x * per_unit.x) + i % (2 * reach) - reach;
        const int32_t row = (int32_t)(foot.y * per_unit.y) + i / (2 * reach) - reach;
        const vec2s at = glms_vec2_div(xy((float)column + 0.5F, (float)row + 0.5F), per_unit);
        const vec2s off = glms_vec2_divs(glms_vec2_sub(at, foot), plant.height);
        const float out =
            hypotf((glms_vec2_dot(off, away) - 0.42F) / 0.55F, glms_vec2_cross(off, away) / 0.3F);
        struct rgba *pixel =
            &pixels[(uint32_t)row % GRASS_ROWS * GRASS_COLUMNS + (uint32_t)column % GRASS_COLUMNS];
        pixel->a = channel_mix(pixel->a, 40, glm_clamp_zo(4 * (1 - out)));
    }
}

GLuint meadow_texture(void) {
    struct rgba *pixels = malloc(sizeof *pixels * GRASS_COLUMNS * GRASS_ROWS);
    if (pixels == NULL) {
        return 0;
    }
    for (uint32_t row = 0; row < GRASS_ROWS; row++) {
        for (uint32_t column = 0; column < GRASS_COLUMNS; column++) {
            const float u = (float)column / (float)GRASS_COLUMNS;
            const float v = 3 * (float)row / (float)GRASS_ROWS;
            const float dry = 0.5F + 0.6F * tiled_noise(u, v, 8) + 0.3F * tiled_noise(u, v, 32);
            pixels[row * GRASS_COLUMNS + column] =
                colour_mix((struct rgba){92, 148, 66, 255}, (struct rgba){150, 180, 82, 255},
                           glm_clamp_zo(dry));
        }
    }
    for (uint32_t i = 0; i < MEADOW_TREES; i++) {
        shade_tree(pixels, meadow_tree(i));
    }
    const GLuint texture = gpu_texture_create(GL_RGBA, GRASS_COLUMNS, GRASS_ROWS, pixels, true);
    free(pixels);
    return texture;
}

GLuint meadow_grain(void) {
    uint8_t pixels[GRAIN_SIDE * GRAIN_SIDE];
    for (uint32_t row = 0; row < GRAIN_SIDE; row++) {
        for (uint32_t column = 0; column < GRAIN_SIDE; column++) {
            const float u = (float)column / (float)GRAIN_SIDE;
            const float v = (float)row / (float)GRAIN_SIDE;
            const float grey = 0.3F + 0.12F * tiled_noise(u, v, 8) + 0.2F * tiled_noise(u, v, 32) +
                               0.4F * scatter(row, column);
            pixels[row * GRAIN_SIDE + column] = (uint8_t)(255 * glm_clamp_zo(grey));
        }
    }
    return gpu_texture_create(GL_LUMINANCE, GRAIN_SIDE, GRAIN_SIDE, pixels, true);
}
