/* What the renderer's files share. */
#ifndef RENDER_PRIVATE_H
#define RENDER_PRIVATE_H

#include "render/render.h"

/* Towards the sun, which is well up. */
static const vec3s sun_direction = {{0.54F, 0.78F, 0.316F}};

/* What far things fade into, and the sky at the horizon. */
static const struct rgba colour_haze = {214, 228, 236, 255};

static inline bool is_plain(const struct render_frame *frame) {
    return frame->quality >= QUALITY_MEDIUM;
}

/* ---- What each kind of ground gives render.c ---- */

enum { MOST_PIECES = 256 };

struct ground_piece {
    struct gpu_mesh buffers;
    uint32_t shaded_count; /* of its first indices: those that the vehicle's shadow may fall on */
    struct bounds bounds;  /* from its origin */
    vec3s origin;          /* from the anchor */
    vec3s phase;           /* of its shader's patterns, at that origin */
    bool fades;            /* into the sky somewhere, so it must be blended, which takes time */
};

/* The first member of each kind of ground, which is one block from calloc. */
struct drawn_ground {
    /* Puts its program in use with its own uniforms, and lists its pieces, the nearest first. */
    void (*lay_out)(struct drawn_ground *self, struct gpu *device, const struct render_frame *frame,
                    struct mesh *scratch);
    GLuint grainy, plain;
    const struct ground_piece *pieces[MOST_PIECES];
    uint32_t piece_count;
};

/* Makes both of a ground's programs. */
void ground_start(struct drawn_ground *ground, struct gpu *device, const char *vertex,
                  const char *fragment);

void piece_upload(struct ground_piece *piece, const struct mesh *shape, uint32_t shaded_count);

/* ---- parts.c: the shapes of rigid parts, which one call draws, and their shadow ---- */

struct parts {
    struct gpu_mesh buffers;
    struct bounds bounds[MOST_PARTS]; /* each in its own frame */
};

void parts_load(struct parts *self, const struct mesh *shapes);

/* With the program in use. */
void parts_draw(const struct parts *self, struct gpu *device, const struct placed_parts *placed,
                mat4s to_clip);

/* The parts' silhouette as the sun sees it, blurred. The matrices take metres from the anchor. */
struct cast_shadow {
    GLuint silhouette, blur;
    struct gpu_target sharp, soft;
    mat4s to_texture;
    /* x and z are within 1 of 0 where the first part hides the sky. y is 1 at the lowest part, and
     * 0 so far below it that the shadow has faded away. */
    mat4s to_under;
    vec3s corners[16]; /* all that it darkens lies between these */
};

void shadow_start(struct cast_shadow *self, struct gpu *device);

/* Leaves another framebuffer and viewport in use. `square` covers the picture. */
void shadow_cast(struct cast_shadow *self, struct gpu *device, const struct parts *shapes,
                 const struct placed_parts *placed, const struct gpu_mesh *square);

/* ---- sky.c: coloured triangles round the eye, so that a pixel costs next to nothing ---- */

struct sky {
    struct gpu_mesh whole;
    uint32_t dome_count, hills_count; /* of its first indices, up to the end of each */
};

void sky_start(struct sky *self, struct mesh *scratch);

/* With the unlit program in use. */
void sky_draw(const struct sky *self, struct gpu *device, const struct render_frame *frame);

/* ---- outline.c: a stretch of a line's ground, in bounded work, as few enough points to draw ----
 */

enum { OUTLINE_COLUMNS = 256, OUTLINE_POINTS = 2 * OUTLINE_COLUMNS + 2 };

struct outline {
    int64_t x, y;                 /* LSB: the stretch's start, and the ground's height there */
    vec2s points[OUTLINE_POINTS]; /* m from there */
    uint32_t count;
    bool smooth;             /* a curve, with no corners of its own */
    float lead_in, lead_out; /* for a curve, its slopes at the ends */
};

/* It has `columns` columns, each of which keeps its lowest and its highest point. */
void outline_trace(struct outline *line, const struct line_ground *ground, int64_t from,
                   int64_t length, uint32_t columns);

/* Leaves out points while the line stays within `tolerance` of them, in height. `heights` gets that
 * of the thinner line at each of the old points. */
void outline_thin(const struct outline *line, float tolerance, struct outline *thin,
                  float heights[OUTLINE_POINTS]);

/* The height, in the same measure as the points, of an x within the stretch. */
float outline_height(const struct outline *line, float x);

/* ---- land.c: the mesh of one piece of road ---- */

/* The scenery repeats, and is measured in units about as long as the car, so that it suits a toy
 * and a lorry alike. */
enum { MEADOW_LENGTH = 16, MEADOW_WIDTH = 3 * MEADOW_LENGTH };

struct land_style {
    struct road_plan plan;
    int64_t unit;   /* LSB: the scenery's measure */
    int64_t length; /* LSB: of a piece */
    bool cut, trees, pale, plain;
};

/* Its surface, or the face of a cut along it, in the outline's own coordinates. Returns how many
 * indices come before the trees. */
uint32_t land_build(struct mesh *shape, const struct outline *line, const struct land_style *style,
                    bool distant);

/* From 0 up to the length of the meadow's tile. */
float land_within_tile(const struct land_style *style, int64_t lsb);

/* ---- trees.c ---- */

void trees_add(struct mesh *shape, const struct outline *line, const struct land_style *style,
               bool distant);

/* ---- tile.c and facets.c: the mesh of one square of terrain ---- */

/* A skirt one vertex wide hangs all round a lattice, to hide the cracks between levels. */
enum {
    TILE_CELLS = 16,
    TILE_SIDE = TILE_CELLS + 3,
    TILE_VERTICES = TILE_SIDE * TILE_SIDE + 4 * 4 * TILE_CELLS,
    TILE_INDICES = 6 * ((TILE_SIDE - 1) * (TILE_SIDE - 1) + 4 * TILE_CELLS),
    FACET_VERTICES = 3072,
    FACET_INDICES = 3 * FACET_VERTICES
};

/* A height map's own nodes, or a lattice laid over a mesh. */
struct terrain_lattice {
    struct terrain_plan plan;
    double x, z, spacing; /* m: the north-west node, and between nodes */
    uint32_t columns, rows;
};

/* A tile of level k has every 2^k-th node. */
struct tile_key {
    uint32_t level;
    uint32_t column, row; /* of its north-west node, which is the first */
};

/* In both, x and z count from that node, and y from `base`. The first joins the tile's nodes. The
 * second takes a mesh's own triangles, and is false if there are too many. */
void tile_build(struct mesh *shape, const struct terrain_lattice *lattice, struct tile_key key,
                q16 base);
bool facets_build(struct mesh *shape, const struct terrain_lattice *lattice, struct tile_key key,
                  q16 base);

/* False if the ground is missing there. */
bool lattice_height(const struct terrain_lattice *lattice, uint32_t column, uint32_t row,
                    q16 *height);

#endif
