/* What is measured on. All of it is built in integers, so that every target and the judge have the
 * same. */
#ifndef BENCHMARK_SCENES_H
#define BENCHMARK_SCENES_H

#include <stdbool.h>
#include <trundle/trundle.h>

enum { SCENE_POSITIONS = 200, OPERAND_PAIRS = 1000 };
enum { SCENE_MAX_POINTS = 20000, SCENE_MAX_GAME_POINTS = 2000, TERRAIN_MOST_NODES = 321 * 321 };

/* The scene of an arithmetic routine is its seeded operands. */
enum scene_kind { SCENE_LINE, SCENE_TERRAIN, SCENE_ROUTINE, SCENE_KINDS };

/* What a method may need of a scene. */
enum scene_trait {
    BY_CENTRE = 1 << 0,  /* positions are the x of the rear centre, and not of its contact */
    FOR_GAMES = 1 << 1,  /* whole frames are measured on it */
    IS_CLASSIC = 1 << 2, /* A sin x, by contact */
    IS_PLAIN = 1 << 3,   /* waves or points; or the car, with thin wheels, on Q16.16 heights */
    IS_EASY = 1 << 4,    /* soft float takes no minutes on it; on a terrain, no slope is over 1/2 */
    IS_SHORT = 1 << 5,   /* it has no more than 100 points */
    HAS_ROVER = 1 << 6
};

struct bench_scene {
    const char *name;
    trundle_ground ground;
    trundle_ground plain; /* the same ground as waves or points, which the reference can take */
    trundle_vehicle vehicle;
    uint32_t traits, calls;
    const char *symbols; /* what a program must link to prepare it */

    /* Along a line: */
    trundle_trailer trailer;
    q16 positions[SCENE_POSITIONS];
    q16 start; /* of the rear centre, before a moving car's first frame */

    /* On a terrain: */
    trundle_height_map map;
    const trundle_mesh *mesh; /* in its place, or NULL */
    trundle_placement placements[SCENE_POSITIONS];

    /* Within 16 of zero; angles within pi, and roots of nothing negative. */
    q16 operands[OPERAND_PAIRS][2];
};

/* NULL past the last of that kind. */
const char *scene_name(enum scene_kind kind, uint32_t index);

/* Makes it the one that `described` points at. */
void scene_build(enum scene_kind kind, uint32_t index);
extern const struct bench_scene *described;

trundle_status terrain_prepare(trundle_surface_scene *scene);

/* How far a moving car goes in a frame, and on a terrain, its steer. */
#define SCENE_STEP Q16_RATIO(52, 1000)
#define TERRAIN_STEER Q16_RATIO(1, 5)

static inline q16 scene_moving_x(uint32_t frame) {
    return described->start + (q16)(frame + 1) * SCENE_STEP;
}

/* A screen of 12 m. The judge sees a few of its columns. */
enum { SCREEN_COLUMNS = 240, SCREEN_CHECKED = 8, SCREEN_CHECKED_EVERY = 34, SCREEN_CALLS = 20 };
#define SCREEN_STEP Q16_RATIO(1, 20)

/* The arcs fan out, as a rover's planner would try them. */
enum { TERRAIN_ARCS = 15 };

static inline trundle_arc terrain_arc(uint32_t call) {
    return (trundle_arc){.distance = Q16_ONE, .steer = ((q16)call - 7) * Q16_RATIO(1, 14)};
}

/* ---- Between scenes.c and terrain.c ---- */

const char *terrain_name(uint32_t index);
void terrain_build(uint32_t index, struct bench_scene *scene);

/* From -limit to limit, by a xorshift generator. The state must not be zero. */
static inline int32_t random_within(uint32_t *state, int32_t limit) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (int32_t)(*state % (2 * (uint32_t)limit + 1)) - limit;
}

/* For a large array. Zeroing those at start-up would be most of a traced run. */
#define NOT_ZEROED __attribute__((section(".noinit")))

#endif
