/* A quadtree of tiles: one near the vehicle gives way to its four quarters. Tiles are built as they
 * are needed, and overwrite the one that has gone unused for longest.
 *
 * A tile of a mesh holds the mesh's own triangles, and then needs no quarters. Only where those are
 * too many, and the tile is too far away to be split, does it join heights on a lattice. */
#include "render/private.h"
#include "shaders.inc"

#include <stdlib.h>

/* A tile is split when it is within this share of its side from the target. So at most 3 by 3 are
 * split at any level, each adding four. The haze is within one side of the coarsest, so 3 by 3 of
 * those cover it. */
#define SPLIT_WITHIN 0.5
#define SPLIT_WITHIN_IF_PLAIN 0.3
enum { LEVELS = 7, TILE_SLOTS = MOST_PIECES, MOST_LEVEL = 26 };
_Static_assert(9 + 36 * (LEVELS - 1) < TILE_SLOTS, "a frame never overwrites a tile of its own");

/* The haze is this many cells away, but kept within these multiples of the plan's scale. */
enum { REACH_CELLS = 200, LEAST_REACH = 12, MOST_REACH = 80, MESH_REACH = 30 };

/* To the plan's scale: the cells of the grain, and of the lattice over a mesh. */
enum { GRAIN_CELLS = 48, MESH_CELLS = 32 };

/* Every fifth contour is darker. The grain has a seam, which cannot be seen, every so many cells.
 */
enum { CONTOURS_AN_INDEX = 5, GRAIN_REPEAT = 4096 };

struct tile_slot {
    struct ground_piece piece;
    struct tile_key key;
    q16 base;
    bool complete; /* its quarters would show no more */
    uint64_t used; /* the frame that last needed it, or 0 if it is empty */
};

struct terrain {
    struct drawn_ground base;
    struct terrain_lattice lattice;
    double reach;      /* m */
    double grain_cell; /* m */
    uint32_t coarsest, finest;
    uint64_t frames;
    struct tile_slot slots[TILE_SLOTS];
};

/* What one frame's walk of the tree needs. */
struct terrain_walk {
    struct terrain *terrain;
    struct mesh *scratch;
    trundle_point3 anchor;
    double column, row; /* of the target */
    double split_within;
};

static bool has_mesh(const struct terrain *self) {
    return self->lattice.plan.scene->mesh != NULL;
}

static void build_tile(const struct terrain_walk *walk, struct tile_slot *slot) {
    const struct terrain_lattice *lattice = &walk->terrain->lattice;
    if (!lattice_height(lattice, slot->key.column, slot->key.row, &slot->base)) {
        slot->base = lattice->plan.lowest;
    }
    const bool exact =
        has_mesh(walk->terrain) && facets_build(walk->scratch, lattice, slot->key, slot->base);
    if (!exact) {
        tile_build(walk->scratch, lattice, slot->key, slot->base);
    }
    slot->complete = exact && lattice->plan.colour == NULL;
    piece_upload(&slot->piece, walk->scratch, walk->scratch->index_count);
}

static struct tile_slot *fetch_tile(const struct terrain_walk *walk, struct tile_key key) {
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
    oldest->key = key;
    oldest->used = self->frames;
    build_tile(walk, oldest);
    return oldest;
}

static void list_tile(const struct terrain_walk *walk, struct tile_key key) {
    struct terrain *self = walk->terrain;
    const struct terrain_lattice *lattice = &self->lattice;
    struct tile_slot *tile = fetch_tile(walk, key);
    const double x = lattice->x + key.column * lattice->spacing;
    const double z = lattice->z + key.row * lattice->spacing;
    const double elevation = lattice->plan.datum + (double)tile->base / Q16_ONE;
    tile->piece.origin = xyz((float)(x - (double)walk->anchor.x / Q16_ONE),
                             to_metres((int64_t)tile->base - walk->anchor.y),
                             (float)(z - (double)walk->anchor.z / Q16_ONE));
    tile->piece.phase = xyz((float)fmod(x / self->grain_cell, GRAIN_REPEAT),
                            (float)fmod(elevation / lattice->plan.interval, CONTOURS_AN_INDEX),
                            (float)fmod(z / self->grain_cell, GRAIN_REPEAT));
    const double half = ldexp((double)TILE_CELLS / 2, (int)key.level);
    const double furthest = hypot(fabs(key.column + half - walk->column) + half,
                                  fabs(key.row + half - walk->row) + half);
    tile->piece.fades = furthest * lattice->spacing > 0.8 * self->reach;
    self->base.pieces[self->base.piece_count++] = &tile->piece;
}

static double outside(double at, uint32_t first, uint32_t span) {
    return fmax(fmax(first - at, at - first - span), 0);
}

static void visit(const struct terrain_walk *walk, struct tile_key key) {
    const struct terrain *self = walk->terrain;
    const uint32_t span = (uint32_t)TILE_CELLS << key.level;
    const double cells_away =
        hypot(outside(walk->column, key.column, span), outside(walk->row, key.row, span));
    if (key.column + 1 >= self->lattice.columns || key.row + 1 >= self->lattice.rows ||
        cells_away * self->lattice.spacing > self->reach) {
        return;
    }
    if (key.level == self->finest || cells_away >= walk->split_within * span ||
        (has_mesh(self) && fetch_tile(walk, key)->complete)) {
        list_tile(walk, key);
        return;
    }
    const uint32_t half = span / 2;
    const uint32_t nearest =
        (walk->column > key.column + half ? 1U : 0U) + (walk->row > key.row + half ? 2U : 0U);
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t quarter = nearest ^ i;
        visit(walk, (struct tile_key){key.level - 1, key.column + quarter % 2 * half,
                                      key.row + quarter / 2 * half});
    }
}

static void set_uniforms(const struct terrain *self, struct gpu *device, const struct lens *view) {
    const float line_pixels = fmaxf(1, (float)view->height / 480); /* of a contour */
    gpu_set_vec4(device, "u_scale", (float)(1 / self->grain_cell),
                 (float)(1 / self->lattice.plan.interval), (float)(1 / self->reach),
                 line_pixels * lens_pixel_angle(view));
    gpu_set_vec3(device, "u_eye", view->eye);
    gpu_set_vec3(device, "u_target", view->target);
    gpu_set_vec3(device, "u_sun", sun_direction);
}

static void terrain_lay_out(struct drawn_ground *ground, struct gpu *device,
                            const struct render_frame *frame, struct mesh *scratch) {
    static const int32_t order[] = {0, -1, 1};
    struct terrain *self = (struct terrain *)ground;
    const struct terrain_lattice *lattice = &self->lattice;
    const struct lens *view = &frame->view;
    const vec3s subject = lens_subject(view);
    const struct terrain_walk walk = {
        .terrain = self,
        .scratch = scratch,
        .anchor = view->anchor,
        .column = ((double)view->anchor.x / Q16_ONE + subject.x - lattice->x) / lattice->spacing,
        .row = ((double)view->anchor.z / Q16_ONE + subject.z - lattice->z) / lattice->spacing,
        .split_within = is_plain(frame) ? SPLIT_WITHIN_IF_PLAIN : SPLIT_WITHIN};
    const int32_t span = TILE_CELLS << self->coarsest;
    self->frames++;
    set_uniforms(self, device, view);
    for (uint32_t i = 0; i < 9; i++) {
        const int64_t column = ((int64_t)floor(walk.column / span) + order[i % 3]) * span;
        const int64_t row = ((int64_t)floor(walk.row / span) + order[i / 3]) * span;
        if (column >= 0 && row >= 0 && column < lattice->columns && row < lattice->rows) {
            visit(&walk, (struct tile_key){self->coarsest, (uint32_t)column, (uint32_t)row});
        }
    }
}

static struct terrain_lattice lattice_of(const struct terrain_plan *plan) {
    const trundle_height_map *map = &plan->scene->map;
    const trundle_box *box = &plan->bounds;
    if (plan->scene->mesh == NULL) {
        return (struct terrain_lattice){*plan,
                                        ldexp((double)map->x, -32),
                                        ldexp((double)map->z, -32),
                                        ldexp((double)map->spacing, -32),
                                        map->columns,
                                        map->rows};
    }
    const double spacing = ldexp(1, ilogbf(plan->scale / (float)MESH_CELLS));
    return (struct terrain_lattice){
        *plan,
        (double)box->west / Q16_ONE,
        (double)box->north / Q16_ONE,
        spacing,
        (uint32_t)(((double)box->east - box->west) / Q16_ONE / spacing) + 2,
        (uint32_t)(((double)box->south - box->north) / Q16_ONE / spacing) + 2};
}

static void choose_levels(struct terrain *self) {
    const double scale = self->lattice.plan.scale;
    const double spacing = self->lattice.spacing;
    self->reach = has_mesh(self)
                      ? (double)MESH_REACH * scale
                      : fmin(fmax((double)REACH_CELLS * spacing, (double)LEAST_REACH * scale),
                             (double)MOST_REACH * scale);
    while ((TILE_CELLS << self->coarsest) * spacing < self->reach && self->coarsest < MOST_LEVEL) {
        self->coarsest++;
    }
    self->finest = self->coarsest < LEVELS ? 0 : self->coarsest - LEVELS + 1;
}

struct drawn_ground *terrain_create(struct gpu *device, const struct terrain_plan *plan) {
    struct terrain *self = calloc(1, sizeof *self);
    if (self == NULL) {
        gpu_fail(device, "out of memory");
        return NULL;
    }
    self->base.lay_out = terrain_lay_out;
    self->lattice = lattice_of(plan);
    self->grain_cell = plan->scale / (double)GRAIN_CELLS;
    choose_levels(self);
    ground_start(&self->base, device, terrain_vert, terrain_frag);
    for (uint32_t i = 0; i < TILE_SLOTS; i++) {
        self->slots[i].piece.buffers = has_mesh(self)
                                           ? gpu_mesh_create(FACET_VERTICES, FACET_INDICES)
                                           : gpu_mesh_create(TILE_VERTICES, TILE_INDICES);
    }
    if (!gpu_is_sound(device)) {
        free(self);
        return NULL;
    }
    return &self->base;
}
