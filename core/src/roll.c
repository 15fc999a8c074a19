/* Distance along the centre path, the spin that it makes, and the wheel at a given distance. */
#include "piece.h"
#include "place.h"

/* Past any path: a profile's is shorter than 2^29 m, and smooth ground's than 2^22 m. */
#define MAX_DISTANCE ((int64_t)1 << 46)

/* A quarter of an LSB, in Q32 */
#define DISTANCE_TOLERANCE (1 << 14)

#define QUARTERS 4

/* ---- Smooth ground ----
 *
 * The path is measured in cells of a fixed width, counted from x = 0. Every call adds up the same
 * integers, so an odometer changes no result and reversing undoes a drive exactly. */

static int32_t cell_width(const trundle_scene *scene) {
    int32_t width = 4 * FINE_ONE;
    while (width > 1 << 14 && width >> 8 > scene->prepared.grain) {
        width /= 2;
    }
    return width;
}

/* Five wheels, evenly spaced. */
typedef struct stencil {
    fine x, y; /* the first one's centre */
    int32_t quarter;
    int32_t heights[QUARTERS + 1]; /* above the first */
    int32_t leans[QUARTERS + 1];
} stencil;

COMPACT static void rest_node(const trundle_scene *scene, stencil *nodes, int32_t index) {
    spot wheel;
    scene->ground.kind->rest(scene, nodes->x + (fine)nodes->quarter * index, &wheel);
    if (index == 0) {
        nodes->y = wheel.y;
    }
    nodes->heights[index] = saturate(wheel.y - nodes->y);
    nodes->leans[index] = wheel.lean_x >> 4;
}

/* The sum of the chords that span `stride` quarters each. */
COMPACT static int64_t chords(const stencil *nodes, int32_t stride) {
    int64_t sum = 0;
    for (int32_t i = 0; i < QUARTERS; i += stride) {
        sum += trundle_length((fine)nodes->quarter * stride,
                              (fine)nodes->heights[i + stride] - nodes->heights[i]);
    }
    return sum;
}

/* Where a wheel changes contact, its lean jumps and the path has a corner, which chords would cut
 * by about quarter * angle^2 / 8. A fourth difference is blind to all of a lean but its jumps. */
static int32_t cuts_a_corner(const trundle_scene *scene, const stencil *nodes) {
    const int32_t *lean = nodes->leans;
    int32_t jump = (int32_t)magnitude(lean[0] + lean[4] - 4 * (lean[1] + lean[3]) + 6 * lean[2]);
    int32_t angle =
        clamp(trundle_ratio(jump - 8, scene->vehicle.radius) >> 14, 0, 1 << 15); /* Q14 */
    return trundle_product(angle * angle, nodes->quarter) >> 28 > scene->prepared.noise * 4;
}

/* Romberg's method on 1, 2 and 4 chords. Returns the length in Q32, or -1 if it is in doubt. */
COMPACT static int64_t estimate(const trundle_scene *scene, const stencil *nodes) {
    int64_t finest = chords(nodes, 1);
    int64_t middling = chords(nodes, 2);
    int32_t gain = saturate(finest - middling);
    int32_t doubt = saturate((int64_t)gain * 4 - (middling - chords(nodes, 4)));
    int32_t floor = scene->prepared.noise * 64;
    /* A large gain is distrusted too, since the estimates can agree by chance. */
    if (nodes->quarter > 1 && (magnitude(doubt) > (uint32_t)(floor + (nodes->quarter >> 7)) ||
                               gain > floor + nodes->quarter || cuts_a_corner(scene, nodes))) {
        return -1;
    }
    /* gain / 3 + doubt / 45 */
    return finest +
           ((trundle_product(gain, 1431655765) + trundle_product(doubt, 95443718) + INT32_MAX) >>
            32);
}

/* The length in Q32 over up to a cell's width, in steps that halve where in doubt. */
COMPACT static int64_t measure(const trundle_scene *scene, fine x, int32_t width) {
    stencil nodes;
    int64_t length = 0;
    nodes.x = x;
    nodes.quarter = width;
    rest_node(scene, &nodes, 0);
    while (width >= QUARTERS) {
        nodes.quarter = clamp(nodes.quarter, 1, width / QUARTERS);
        for (int32_t i = 1; i <= QUARTERS; i++) {
            rest_node(scene, &nodes, i);
        }
        int64_t step = estimate(scene, &nodes);
        if (step < 0) {
            nodes.quarter /= 2;
            continue;
        }
        length += step;
        width -= nodes.quarter * QUARTERS;
        nodes.x += (fine)nodes.quarter * QUARTERS;
        nodes.y += nodes.heights[QUARTERS];
        nodes.leans[0] = nodes.leans[QUARTERS];
        nodes.quarter *= 2;
    }
    return length;
}

/* The odometer to go by: the caller's if it stands at the edge of a cell, else one at x = 0. */
COMPACT static void start(const trundle_scene *scene, const trundle_odometer *given,
                          trundle_odometer *own) {
    int32_t usable = given != NULL && fits_32_bits(given->x >> 8) &&
                     (given->x & (cell_width(scene) - 1)) == 0 &&
                     given->length > -MAX_DISTANCE * 256 && given->length < MAX_DISTANCE * 256;
    own->x = usable ? given->x : 0;
    own->length = usable ? given->length : 0;
}

COMPACT static void move_one_cell(const trundle_scene *scene, trundle_odometer *odometer,
                                  int32_t forward) {
    int32_t width = cell_width(scene);
    int64_t length = measure(scene, odometer->x - (forward ? 0 : width), width);
    odometer->x += forward ? width : -width;
    odometer->length += forward ? length : -length;
}

static void finish(const trundle_odometer *own, trundle_odometer *given) {
    if (given != NULL) {
        given->x = own->x;
        given->length = own->length;
    }
}

static int64_t smooth_distance(const trundle_scene *scene, trundle_odometer *given, fine x) {
    trundle_odometer odometer;
    fine cell = x & -(fine)cell_width(scene);
    start(scene, given, &odometer);
    while (odometer.x != cell) {
        move_one_cell(scene, &odometer, odometer.x < cell);
    }
    finish(&odometer, given);
    return odometer.length + measure(scene, cell, (int32_t)(x - cell));
}

static int64_t miss_in_cell(const trundle_scene *scene, const goal *self, const spot *trial) {
    return measure(scene, self->from_x, (int32_t)(trial->x - self->from_x)) - self->target;
}

/* Brackets the cell that holds aim->target, and makes that relative to the cell. 0 if it is too
 * far. */
COMPACT static int32_t enclose_in_cell(const trundle_scene *scene, trundle_odometer *given,
                                       goal *aim, bracket *ends) {
    trundle_odometer odometer;
    int32_t forward = 0;
    start(scene, given, &odometer);
    while (!forward || odometer.length <= aim->target) {
        if (!fits_32_bits(odometer.x >> 8)) {
            return 0;
        }
        forward = odometer.length <= aim->target;
        aim->from_x = odometer.x;
        aim->tolerance = odometer.length;
        move_one_cell(scene, &odometer, forward);
    }
    scene->ground.kind->rest(scene, odometer.x, &ends->high);
    odometer.x = aim->from_x;
    odometer.length = aim->tolerance;
    scene->ground.kind->rest(scene, odometer.x, &ends->low);
    finish(&odometer, given);
    aim->target -= odometer.length;
    aim->miss = miss_in_cell;
    return 1;
}

/* ---- Profiles, whose pieces know their distance ---- */

static int64_t miss_on_piece(const trundle_scene *scene, const goal *self, const spot *trial) {
    const trundle_piece *piece = &scene->prepared.pieces[trial->piece];
    return piece->length + trundle_along_piece(piece, scene->vehicle.radius, trial->x, trial->y) -
           self->target;
}

static int32_t enclose_on_piece(const trundle_scene *scene, goal *aim, bracket *ends) {
    const trundle_piece *pieces = scene->prepared.pieces;
    trundle_piece_ends(scene, trundle_piece_within(scene, 0, aim->target), ends);
    aim->miss = miss_on_piece;
    return aim->target > pieces[0].length &&
           aim->target < pieces[scene->prepared.piece_count - 1].length;
}

COMPACT trundle_status trundle_find_by_distance(const trundle_scene *scene,
                                                trundle_odometer *odometer, trundle_wide distance,
                                                const void *result, spot *wheel) {
    bracket ends;
    goal aim;
    trundle_status status = check_call(scene, result);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (distance <= -MAX_DISTANCE || distance >= MAX_DISTANCE) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    aim.target = distance * Q16_ONE;
    if (!(scene->prepared.pieces != NULL ? enclose_on_piece(scene, &aim, &ends)
                                         : enclose_in_cell(scene, odometer, &aim, &ends))) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    aim.tolerance = DISTANCE_TOLERANCE;
    trundle_close_in(scene, &aim, &ends, wheel);
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_place_at_distance(const trundle_scene *scene,
                                                 trundle_odometer *odometer, trundle_wide distance,
                                                 trundle_pose *pose) {
    spot rear;
    trundle_status status = trundle_find_by_distance(scene, odometer, distance, pose, &rear);
    return status == TRUNDLE_OK ? trundle_place_front(scene, &rear, pose) : status;
}

COMPACT trundle_status trundle_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                        const trundle_wheel *wheel, trundle_wide *distance) {
    trundle_status status = check_call(scene, wheel == NULL ? NULL : distance);
    if (status != TRUNDLE_OK) {
        return status;
    }
    fine x = to_fine(wheel->centre.x);
    int64_t length = 0;
    if (scene->prepared.pieces == NULL) {
        length = smooth_distance(scene, odometer, x);
    } else if (wheel->piece >= scene->prepared.piece_count - 1) {
        return TRUNDLE_BAD_POSE;
    } else {
        const trundle_piece *piece = &scene->prepared.pieces[wheel->piece];
        if (x < start_x(piece) - FINE_LSB || x > start_x(piece + 1) + FINE_LSB) {
            return TRUNDLE_BAD_POSE;
        }
        length = piece->length +
                 trundle_along_piece(piece, scene->vehicle.radius, x, to_fine(wheel->centre.y));
    }
    *distance = (length + Q16_ONE / 2) >> 16;
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_spin(const trundle_scene *scene, trundle_wide distance,
                                    trundle_wide *spin) {
    trundle_status status = check_call(scene, spin);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (scene->vehicle.radius == 0) {
        return TRUNDLE_NO_SPIN;
    }
    if (distance <= -MAX_DISTANCE || distance >= MAX_DISTANCE) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    uint64_t radius = (uint32_t)scene->vehicle.radius;
    int64_t turned = (int64_t)((((uint64_t)wide_magnitude(distance) << 16) + radius / 2) / radius);
    *spin = distance < 0 ? -turned : turned;
    return TRUNDLE_OK;
}
