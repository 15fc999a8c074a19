/* A quadtree of tiles: one near the camera's target gives way to its four quarters. Tiles are built
 * as they are needed, and overwrite the one that has gone unused for longest. */
#include "render/terrain.h"

#include "render/meadow.h"
#include "shaders.inc"

#include <stdlib.h>

/* A tile is split when it is within half its side of the target, so at most 2 by 2 are at any
 * level, each adding three. The haze is within one side of the coarsest, so 3 by 3 of those cover
 * it. */
enum { LEVELS = 6, MOST_TILES = 9 + 12 * (LEVELS - 1), TILE_SLOTS = MOST_TILES + 27 };

/* The haze is this many cells away, but kept within these multiples of the plan's scale. */
enum { REACH_CELLS = 200, LEAST_REACH = 12, MOST_REACH = 80 };

/* Every fifth contour is darker. */
enum { CONTOURS_AN_INDEX = 5 };

struct tile_slot {
    struct gpu_mesh buffers;
    struct tile_key key;
    q16 base;
    struct bounds bounds;
    uint64_t used; /* the frame that last needed it, or 0 if it is empty */
};

struct terrain {
    struct drawn_ground base;
    GLuint program, grain;
    struct terrain_plan plan;
    double reach;      /* m */
    double grain_side; /* m */
    uint32_t coarsest, finest;
    uint64_t frames;
    struct tile_slot slots[TILE_SLOTS];
};

/* What one frame's walk of the tree needs. */
struct terrain_walk {
    struct terrain *terrain;
    struct gpu *device;
    struct mesh *scratch;
    const struct lens *view;
    vec4 planes[6];
    double column, row; /* of the target */
};

static const struct tile_slot *fetch_tile(const struct terrain_walk *walk, struct tile_key key) {
    struct terrain *self = walk->terrain;
    struct tile_slot *oldest = self->slots;
    for (struct tile_slot *slot = self->slots; slot < self->slots + TILE_SLOTS; slot++) {
        if (slot->used != 0 && slot->key.level == key.level && slot->key.column == key.column &&
            slot->key.row == key.row) {
            slot->used = self->frames;
            return slot;
        }
        oldest = slot->used < oldest->used ? slot : oldest;
    }
    const q16 base = tile_build(walk->scratch, &self->plan, key);
    *oldest = (struct tile_slot){oldest->buffers, key, base, no_bounds, self->frames};
    for (uint32_t i = 0; i < walk->scratch->vertex_count; i++) {
        oldest->bounds = bounds_with(oldest->bounds, walk->scratch->vertices[i].position);
    }
    gpu_mesh_upload(&oldest->buffers, walk->scratch);
    return oldest;
}

static void draw_tile(struct terrain_walk *walk, struct tile_key key) {
    const struct terrain *self = walk->terrain;
    const struct terrain_plan *plan = &self->plan;
    const struct tile_slot *tile = fetch_tile(walk, key);
    const trundle_point3 anchor = walk->view->anchor;
    const double x = ldexp((double)plan->map.x, -32) + key.column * terrain_spacing(plan);
    const double z = ldexp((double)plan->map.z, -32) + key.row * terrain_spacing(plan);
    const vec3s origin =
        xyz((float)(x - (double)anchor.x / Q16_ONE), to_metres((int64_t)tile->base - anchor.y),
            (float)(z - (double)anchor.z / Q16_ONE));
    vec3 box[2];
    glm_vec3_copy(glms_vec3_add(origin, tile->bounds.low).raw, box[0]);
    glm_vec3_copy(glms_vec3_add(origin, tile->bounds.high).raw, box[1]);
    if (tile->buffers.index_count == 0 || !glm_aabb_frustum(box, walk->planes)) {
        return;
    }
    const double contours = (plan->datum + (double)tile->base / Q16_ONE) / plan->interval;
    gpu_set_vec3(walk->device, "u_origin", origin);
    gpu_set_vec3(walk->device, "u_phase",
                 xyz((float)fmod(x / self->grain_side, 1), (float)fmod(contours, CONTOURS_AN_INDEX),
                     (float)fmod(z / self->grain_side, 1)));
    gpu_draw(walk->device, &tile->buffers);
}

static double outside(double at, uint32_t first, uint32_t span) {
    return fmax(fmax(first - at, at - first - span), 0);
}

static void visit(struct terrain_walk *walk, struct tile_key key) {
    const struct terrain *self = walk->terrain;
    const uint32_t span = (uint32_t)TILE_CELLS << key.level;
    const double cells_away =
        hypot(outside(walk->column, key.column, span), outside(walk->row, key.row, span));
    if (key.column + 1 >= self->plan.map.columns || key.row + 1 >= self->plan.map.rows ||
        cells_away * terrain_spacing(&self->plan) > self->reach) {
        return;
    }
    if (key.level == self->finest || 2 * cells_away >= span) {
        draw_tile(walk, key);
        return;
    }
    /* The nearest first, so that what it hides is never shaded. */
    const uint32_t half = span / 2;
    const uint32_t nearest =
        (walk->column > key.column + half ? 1U : 0U) + (walk->row > key.row + half ? 2U : 0U);
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t quarter = nearest ^ i;
        visit(walk, (struct tile_key){key.level - 1, key.column + quarter % 2 * half,
                                      key.row + quarter / 2 * half});
    }
}

static void set_uniforms(const struct terrain *self, struct gpu *device, const struct lens *view,
                         const struct shade *shade) {
    const mat4s to_clip = lens_to_clip(view);
    const float line_pixels = fmaxf(1, (float)view->height / 480); /* of a contour */
    gpu_use(device, self->program);
    gpu_set_matrices(device, "u_to_clip", &to_clip, 1);
    gpu_set_matrices(device, "u_to_shadow", &shade->to_texture, 1);
    gpu_set_matrices(device, "u_to_under", &shade->to_under, 1);
    gpu_set_vec4(device, "u_scale", (float)(1 / self->grain_side), (float)(1 / self->plan.interval),
                 (float)(1 / self->reach), line_pixels * lens_pixel_angle(view));
    gpu_set_vec3(device, "u_eye", view->eye);
    gpu_set_vec3(device, "u_target", view->target);
    gpu_set_vec3(device, "u_sun", sun_direction);
    gpu_set_colour(device, "u_haze", colour_haze);
    gpu_set_texture(device, "u_grain", 0, self->grain);
    gpu_set_texture(device, "u_shadow", 1, shade->texture);
}

static void terrain_draw(struct drawn_ground *ground, struct gpu *device,
                         const struct render_frame *frame, const struct shade *shade,
                         struct mesh *scratch) {
    struct terrain *self = (struct terrain *)ground;
    const struct lens *view = &frame->view;
    const double spacing = terrain_spacing(&self->plan);
    struct terrain_walk walk = {.terrain = self,
                                .device = device,
                                .scratch = scratch,
                                .view = view,
                                .column = ((double)view->anchor.x / Q16_ONE + view->target.x -
                                           ldexp((double)self->plan.map.x, -32)) /
                                          spacing,
                                .row = ((double)view->anchor.z / Q16_ONE + view->target.z -
                                        ldexp((double)self->plan.map.z, -32)) /
                                       spacing};
    glm_frustum_planes(lens_to_clip(view).raw, walk.planes);
    self->frames++;
    set_uniforms(self, device, view, shade);
    glEnable(GL_CULL_FACE);
    static const int32_t order[] = {0, -1, 1};
    const int32_t span = TILE_CELLS << self->coarsest;
    for (uint32_t i = 0; i < 9; i++) {
        const int32_t column = ((int32_t)floor(walk.column / span) + order[i % 3]) * span;
        const int32_t row = ((int32_t)floor(walk.row / span) + order[i / 3]) * span;
        if (column >= 0 && row >= 0) {
            visit(&walk, (struct tile_key){self->coarsest, (uint32_t)column, (uint32_t)row});
        }
    }
    glDisable(GL_CULL_FACE);
}

struct drawn_ground *terrain_create(struct gpu *device) {
    struct terrain *self = calloc(1, sizeof *self);
    if (self == NULL) {
        gpu_fail(device, "out of memory");
        return NULL;
    }
    self->base.draw = terrain_draw;
    self->program = gpu_program_create(device, terrain_vert, terrain_frag);
    self->grain = meadow_grain();
    for (uint32_t i = 0; i < TILE_SLOTS; i++) {
        self->slots[i].buffers = gpu_mesh_create(TILE_VERTICES, TILE_INDICES);
    }
    if (!gpu_is_sound(device)) {
        free(self);
        return NULL;
    }
    return &self->base;
}

void terrain_set(struct drawn_ground *ground, const struct terrain_plan *plan) {
    enum { MOST_LEVEL = 20 };
    struct terrain *self = (struct terrain *)ground;
    self->plan = *plan;
    self->grain_side = 0.8 * plan->scale;
    self->reach = fmin(fmax((double)REACH_CELLS * terrain_spacing(plan),
                            (double)LEAST_REACH * (double)plan->scale),
                       (double)MOST_REACH * (double)plan->scale);
    self->coarsest = 0;
    while ((TILE_CELLS << self->coarsest) * terrain_spacing(plan) < self->reach &&
           self->coarsest < MOST_LEVEL) {
        self->coarsest++;
    }
    self->finest = self->coarsest < LEVELS ? 0 : self->coarsest - LEVELS + 1;
    for (uint32_t i = 0; i < TILE_SLOTS; i++) {
        self->slots[i].used = 0;
    }
}
