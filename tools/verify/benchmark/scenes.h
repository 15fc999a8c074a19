/* What is measured on. All of it is built in integers, so that every target and the judge have the
 * same. */
#ifndef BENCHMARK_SCENES_H
#define BENCHMARK_SCENES_H

#include <stdbool.h>
#include <trundle/trundle.h>

/* From -limit to limit, by a xorshift generator. The state must not be zero. */
static inline int32_t random_within(uint32_t *state, int32_t limit) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (int32_t)(*state % (2 * (uint32_t)limit + 1)) - limit;
}

/* ---- Along a line ---- */

enum { SCENE_POSITIONS = 200, SCENE_MAX_POINTS = 20000, SCENE_MAX_GAME_POINTS = 2000 };

struct bench_scene {
    const char *name;
    trundle_ground ground;
    trundle_ground plain; /* the same ground as waves or points, which the reference can take */
    trundle_vehicle vehicle;
    trundle_trailer trailer;
    bool is_for_games;     /* whole frames are measured on it */
    bool by_contact;       /* else positions are the rear centre's x */
    bool suits_soft_float; /* it is no function, and not so hard that a run would take minutes */
    uint32_t position_count;
    q16 positions[SCENE_POSITIONS];
    q16 start; /* of the rear centre, before a moving car's first frame */
};

/* How far a moving car goes in a frame. */
#define SCENE_STEP Q16_RATIO(52, 1000)

/* A screen of 12 m. The judge sees a few of its columns. */
enum { SCREEN_COLUMNS = 240, SCREEN_CHECKED = 8, SCREEN_CHECKED_EVERY = 34, SCREEN_CALLS = 20 };
#define SCREEN_STEP Q16_RATIO(1, 20)

static inline q16 scene_moving_x(const struct bench_scene *scene, uint32_t frame) {
    return scene->start + (q16)(frame + 1) * SCENE_STEP;
}

/* NULL past the last. */
const char *scene_name(uint32_t index);

/* NULL if there is none of that name. The scene lasts until the next call. */
const struct bench_scene *scene_build(const char *name);

/* ---- On a surface ---- */

enum { TERRAIN_PLACEMENTS = 200, TERRAIN_MOST_NODES = 321 * 321 };

struct bench_terrain {
    const char *name;
    trundle_height_map map;
    const trundle_mesh *mesh; /* in its place, or NULL */
    trundle_vehicle vehicle;
    const char *symbols; /* what a program must link to prepare it */
    bool is_plain;       /* the car, with thin wheels, on Q16.16 heights: the peers can take it */
    bool is_gentle;      /* no slope is over 1/2 */
    trundle_placement placements[TERRAIN_PLACEMENTS];
};

/* NULL past the last. */
const char *terrain_name(uint32_t index);

/* NULL if there is none of that name. It lasts until the next is built. */
const struct bench_terrain *terrain_build(const char *name);

trundle_status terrain_prepare(const struct bench_terrain *built, trundle_surface_scene *scene);

/* A frame is a step at this steer. The arcs fan out, as a rover's planner would try them. */
#define TERRAIN_STEER Q16_RATIO(1, 5)
enum { TERRAIN_ARCS = 15 };

static inline trundle_arc terrain_arc(uint32_t call) {
    return (trundle_arc){.distance = Q16_ONE, .steer = ((q16)call - 7) * Q16_RATIO(1, 14)};
}

/* ---- The arithmetic routines, and their seeded operands ---- */

enum { OPERAND_PAIRS = 1000 };

enum routine_id {
    ROUTINE_ADD,
    ROUTINE_SUB,
    ROUTINE_MUL,
    ROUTINE_DIV,
    ROUTINE_SQRT,
    ROUTINE_HYPOT,
    ROUTINE_SIN,
    ROUTINE_COS,
    ROUTINE_ATAN2,
    ROUTINE_PARSE,
    ROUTINE_PRINT,
    ROUTINE_COUNT
};

struct operand_pair {
    q16 a, b;
};

/* NULL past the last. */
const char *routine_name(uint32_t id);

/* ROUTINE_COUNT if there is none of that name. */
enum routine_id routine_named(const char *name);

/* Within 16 of zero; angles within pi, and roots of nothing negative. */
void operands_fill(enum routine_id id, struct operand_pair pairs[OPERAND_PAIRS]);

#endif
