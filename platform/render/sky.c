#include "render/private.h"

#include <stb_perlin.h>

enum { DOME_STEPS = 24, HILL_STEPS = 240, CLOUD_STEPS = 32, CLOUDS = 15 };

/* On a cylinder of radius 1 round the eye. */
static vec3s towards(float bearing, float height) {
    return xyz(cosf(bearing), height, sinf(bearing));
}

/* A strip of two rows that shades from one colour below to another above. */
static void add_band(struct mesh *shape, const vec3s *points, uint32_t columns, struct rgba below,
                     struct rgba above) {
    shape->colour = below;
    struct vertex *added = mesh_grid(shape, points, 2, columns);
    for (uint32_t i = 0; added != NULL && i < columns; i++) {
        added[columns + i].colour = above;
    }
}

static void add_dome(struct mesh *shape, const struct rgba colours[4]) {
    static const float heights[] = {0, 0.09F, 0.32F, 1.4F};
    for (uint32_t band = 0; band < COUNT(heights); band++) {
        const bool cap = band + 1 == COUNT(heights);
        vec3s points[2 * (DOME_STEPS + 1)];
        for (uint32_t i = 0; i <= DOME_STEPS; i++) {
            const float bearing = 2 * GLM_PIf * (float)(i % DOME_STEPS) / (float)DOME_STEPS;
            points[i] = towards(bearing, heights[band]);
            points[DOME_STEPS + 1 + i] = cap ? xyz(0, 2, 0) : towards(bearing, heights[band + 1]);
        }
        add_band(shape, points, DOME_STEPS + 1, colours[band], colours[cap ? band : band + 1]);
    }
}

static void add_hills(struct mesh *shape, uint32_t steps, float height, float roughness,
                      struct rgba colour) {
    vec3s points[2 * (HILL_STEPS + 1)];
    for (uint32_t i = 0; i <= steps; i++) {
        const float bearing = 2 * GLM_PIf * (float)(i % steps) / (float)steps;
        const float noise = stb_perlin_fbm_noise3(3 * cosf(bearing), 3 * sinf(bearing), 90 * height,
                                                  2.1F, roughness, 4);
        points[i] = towards(bearing, -0.02F);
        points[steps + 1 + i] = towards(bearing, height * fmaxf(1 + 1.1F * noise, 0.1F));
    }
    shape->colour = colour_haze;
    struct vertex *added = mesh_grid(shape, points, 2, steps + 1);
    for (uint32_t i = steps + 1; added != NULL && i < 2 * (steps + 1); i++) {
        /* The haze thins with height. */
        added[i].colour = colour_mix(colour_haze, colour,
                                     glm_clamp_zo((points[i].y + 0.02F) / (1.8F * height + 0.02F)));
    }
}

/* The outline of a few overlapping domes, from -1 to 1. */
static float cloud_height(float along, float seed) {
    float height = 0;
    for (int32_t puff = -2; puff <= 2; puff++) {
        const float middle = 0.39F * (float)puff;
        const float radius = 0.36F - 0.22F * fabsf(middle) + 0.04F * sinf(seed + 9 * middle);
        const float off = along - middle;
        height = fmaxf(height,
                       sqrtf(fmaxf(radius * radius - off * off, 0)) * (1.2F - fabsf(middle) / 2));
    }
    return height;
}

static void add_cloud(struct mesh *shape, float seed) {
    const float bearing = 2 * GLM_PIf * seed / (float)CLOUDS + 0.12F * sinf(5 * seed);
    const float base = 0.125F + 0.04F * sinf(2.3F * seed);
    const float size = 0.085F + 0.03F * sinf(3.7F * seed);
    vec3s points[2 * (CLOUD_STEPS + 1)];
    for (uint32_t i = 0; i <= CLOUD_STEPS; i++) {
        const float along = 2 * (float)i / (float)CLOUD_STEPS - 1;
        points[i] = towards(bearing + size * along, base);
        points[CLOUD_STEPS + 1 + i] =
            towards(bearing + size * along, base + size * cloud_height(along, seed));
    }
    add_band(shape, points, CLOUD_STEPS + 1, (struct rgba){250, 250, 255, 110},
             (struct rgba){255, 255, 255, 245});
}

void sky_start(struct sky *self, struct mesh *scratch) {
    mesh_clear(scratch);
    add_dome(scratch,
             (struct rgba[]){
                 colour_haze, {184, 214, 240, 255}, {118, 174, 234, 255}, {70, 128, 210, 255}});
    self->dome_count = scratch->index_count;
    add_hills(scratch, HILL_STEPS, 0.055F, 0.5F, (struct rgba){112, 148, 196, 255});
    add_hills(scratch, HILL_STEPS / 2, 0.022F, 0.35F, (struct rgba){134, 174, 184, 255});
    self->hills_count = scratch->index_count;
    for (uint32_t i = 0; i < CLOUDS; i++) {
        add_cloud(scratch, (float)i);
    }
    self->whole = gpu_mesh_from(scratch);
}

void sky_draw(const struct sky *self, struct gpu *device, const struct render_frame *frame) {
    struct lens centred = frame->view;
    const vec3s ahead = glms_vec3_sub(centred.target, centred.eye);
    if (centred.flat) { /* the sky needs some perspective, and looks best with a low horizon */
        centred.target = xyz(0, frame->diagram ? -0.12F : 0.03F, -1);
        centred.half_height = 0.25F;
    } else {
        centred.target = glms_vec3_normalize(ahead);
        centred.half_height /= glms_vec3_norm(ahead);
    }
    centred.eye = xyz(0, 0, 0);
    centred.flat = false;
    const uint32_t count = is_plain(frame) ? self->hills_count : self->whole.index_count;
    gpu_set_matrix(device, "u_to_clip", lens_to_clip(&centred));
    gpu_draw_first(device, &self->whole, frame->diagram ? self->dome_count : count);
}
