/* The trees beside the road: one tile of them, repeated. */
#include "render/private.h"

enum { TREES = 56, TREE_STEPS = 10, SHADOW_COLUMNS = 7 };

/* Units from the road, beyond which a tree needs few triangles and no shadow. */
#define NEAR_THE_ROAD 8.0F

static const struct rgba bark = {112, 84, 62, 255};
static const struct rgba shaded_grass = {84, 128, 66, 255};

struct meadow_tree {
    float x, z, height; /* units */
    bool conifer;
    struct rgba leaves;
};

/* From 0 to 1, and the same for the same arguments. */
static float scatter(uint32_t index, uint32_t salt) {
    uint32_t bits = index * 0x9E3779B1U + salt * 0x85EBCA6BU + 1;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return (float)((bits ^ (bits >> 15)) & 0xFFFFU) / 0xFFFF;
}

/* Most stand on the left. Those on the right keep back, where the cameras do not go. */
static struct meadow_tree tree_of(uint32_t index) {
    const bool right = index % 3 == 0;
    const float out = scatter(index, 1);
    const bool conifer = scatter(index, 2) < 0.6F;
    const struct rgba dark =
        conifer ? (struct rgba){44, 104, 72, 255} : (struct rgba){88, 146, 58, 255};
    const struct rgba light =
        conifer ? (struct rgba){72, 134, 78, 255} : (struct rgba){160, 176, 64, 255};
    return (struct meadow_tree){.x = (float)MEADOW_LENGTH *
                                     ((float)index + 0.9F * scatter(index, 3)) / (float)TREES,
                                .z = right ? 3.6F + 13 * out * out : -1.7F - 15 * out * out,
                                .height = (conifer ? 0.7F : 0.5F) + 0.35F * scatter(index, 4),
                                .conifer = conifer,
                                .leaves = colour_mix(dark, light, scatter(index, 5))};
}

/* `foot` and its height `h` are metres. Haze is from 0 to 1. */
static void add_tree(struct mesh *shape, const struct meadow_tree *plant, vec3s foot, float h,
                     float haze) {
    const vec2s trunk[] = {xy(0.04F * h, -0.3F * h), xy(0.025F * h, 0.4F * h)};
    const vec2s crown[] = {xy(0, 0.23F * h), xy(0.26F * h, 0.33F * h), xy(0.34F * h, 0.58F * h),
                           xy(0.22F * h, 0.86F * h), xy(0, 0.97F * h)};
    shape->placement =
        glms_rotate_z(glms_rotate_x(glms_translate_make(foot), -GLM_PI_2f), 9 * plant->x);
    shape->colour = colour_mix(bark, colour_haze, haze);
    mesh_lathe(shape, trunk, COUNT(trunk), 3);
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

/* An oval just above the grass, on the side away from the sun. It ends where the piece does. */
static void add_shadow(struct mesh *shape, const struct outline *line, vec3s foot, float h) {
    const float end = line->points[line->count - 1].x;
    vec3s edges[2 * SHADOW_COLUMNS];
    for (uint32_t i = 0; i < SHADOW_COLUMNS; i++) {
        const float angle = GLM_PIf * (float)i / (SHADOW_COLUMNS - 1);
        const float x = glm_clamp(foot.x - h * (0.32F + 0.42F * cosf(angle)), 0, end);
        const float z = foot.z + (x - foot.x) * sun_direction.z / sun_direction.x;
        const float y = outline_height(line, x) + h / 100;
        edges[i] = xyz(x, y, z + 0.3F * h * sinf(angle));
        edges[SHADOW_COLUMNS + i] = xyz(x, y, z - 0.3F * h * sinf(angle));
    }
    shape->colour = shaded_grass;
    mesh_grid(shape, edges, 2, SHADOW_COLUMNS);
}

void trees_add(struct mesh *shape, const struct outline *line, const struct land_style *style,
               bool distant) {
    const float unit = to_metres(style->unit);
    for (uint32_t i = 0; i < TREES; i++) {
        const struct meadow_tree plant = tree_of(i);
        const float x = plant.x * unit - land_within_tile(style, line->x);
        const bool near = fabsf(plant.z) < NEAR_THE_ROAD;
        const bool hidden = style->cut ? plant.z > 0 || plant.z < -2.4F : style->plain && !near;
        if (x < 0 || x >= to_metres(style->length) || hidden) {
            continue;
        }
        const vec3s foot = xyz(x, outline_height(line, x), plant.z * unit);
        const float height = plant.height * unit * (style->cut ? 0.6F : 1);
        shape->plain = style->plain || distant || !near;
        add_tree(shape, &plant, foot, height, style->cut ? 0.4F : 0);
        if (!shape->plain && !style->cut) {
            add_shadow(shape, line, foot, height);
        }
    }
}
