/* Seeded scenes across the core's whole ranges. */
#ifndef TESTS_COMPARE_RANDOM_SCENE_H
#define TESTS_COMPARE_RANDOM_SCENE_H

#include <stdio.h>

#include <trundle/trundle.h>

enum { RANDOM_MOST_POINTS = 40 };

enum random_ground {
    RANDOM_CLASSIC,        /* sin x or 0.5 sin x, anywhere */
    RANDOM_GENTLE_PROFILE, /* slopes up to 3/4 */
    RANDOM_WILD_PROFILE,   /* cliffs, walls, fins and slots */
    RANDOM_GRID_PROFILE,   /* the same in round numbers, so that things coincide exactly */
    RANDOM_STRIP,          /* evenly spaced heights, gentle or not, which the core has as a strip */
    RANDOM_MILD_WAVES,
    RANDOM_WILD_WAVES,
    RANDOM_GROUND_COUNT
};

extern const char *const random_ground_names[RANDOM_GROUND_COUNT];

/* It points into itself, so it is not to be copied. */
struct random_scene {
    enum random_ground ground;
    uint32_t seed;
    unsigned short state[3];
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_point points[RANDOM_MOST_POINTS];
    q16 heights[RANDOM_MOST_POINTS];
    trundle_strip strip;
    trundle_scene scene; /* its ground and vehicle alone, with no kind */
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    trundle_point undersides[TRUNDLE_MAX_TRAILERS][2];
    uint32_t trailer_count;
    double from, to; /* m: positions worth trying */
    double grid;     /* m: what they are best rounded to */
};

void random_scene_make(struct random_scene *made, enum random_ground ground, uint32_t seed);

/* Each adds to a scene that has been made: a front wheel of another size, or a hitch and trailers.
 */
void random_front_wheel(struct random_scene *made);
void random_trailers(struct random_scene *made);

enum { RANDOM_PIECES = 2 * TRUNDLE_PIECES_FOR(RANDOM_MOST_POINTS) };

trundle_status random_scene_prepare(const struct random_scene *made, trundle_scene *scene,
                                    trundle_piece pieces[RANDOM_PIECES]);

double random_between(struct random_scene *made, double low, double high);
q16 random_position(struct random_scene *made);

/* As options of the command line, with a profile's points piped in before them. */
void random_scene_print(const struct random_scene *made, FILE *out);

#endif
