/* Enclosing a pose without any rates, which walls and corners would make useless.
 *
 * This is the simplicial method of van der Laan and Talman. Give each state of the chassis a label:
 * a wheel that cuts the ground, or FREE if none does. Each label has a move that works against it:
 * lift that wheel, or lower them all. A small simplex with every label at its corners holds a pose,
 * since at its FREE corner each tyre is clear, and yet within the simplex's size of cutting.
 *
 * The corners are a base and the points that the active labels' moves lead to, one after another. A
 * new label becomes active, and adds a corner. A repeated one drives out the corner that had it,
 * and the simplex turns over to the other side. No simplex is visited twice, so like the proof of
 * Sperner's lemma the walk must end: at a pose, or where the chassis stands on end.
 *
 * While the chassis is mirrored, each right wheel goes with its left one, and has its label. */
#include "chassis.h"

#define MOST_LABELS (TRUNDLE_MAX_WHEELS + 1)

/* 135 degrees, or 384 m: a base beyond this is past every limit. */
#define MOST_BASE (ONE(30) / 2 * 3)

/* A sixteenth of a turn, or 64 m. */
#define MOST_MOVE ONE(28)

struct simplex {
    int32_t unknown_count;
    int32_t moves[MOST_LABELS][MOST_UNKNOWNS];
    int32_t base[MOST_UNKNOWNS];
    int16_t counts[MOST_LABELS]; /* of each move, from the start to the base */
    int32_t active_count;
    int8_t active[MOST_LABELS]; /* in the order of their moves */
    int8_t labels[MOST_LABELS]; /* of the corners, from the base on */
};

/* The label FREE is the count of wheels. */
static void open_simplex(struct simplex *simplex, const struct chassis *chassis, int32_t size,
                         int32_t in_pairs) {
    const int32_t free = chassis->linkage->wheel_count;
    trundle_copy(simplex->moves, NULL, sizeof simplex->moves);
    trundle_copy(simplex->counts, NULL, sizeof simplex->counts);
    simplex->active_count = 0;
    simplex->labels[0] = -1;
    simplex->unknown_count = chassis->linkage->unknown_count;
    trundle_copy_words(simplex->base, chassis->unknowns, sizeof simplex->base);
    for (int32_t wheel = 0; wheel < free; wheel++) {
        for (int32_t i = 0; i < simplex->unknown_count; i++) {
            const int32_t change = chassis->linkage->hubs[wheel].changes[i];
            const int64_t scaled =
                trundle_product(i == HEIGHT ? change : rough_turns_of(change), size);
            const int32_t move = clamp_wide((scaled + ONE(LIFT_BITS - 1)) >> LIFT_BITS, MOST_MOVE);
            simplex->moves[wheel & ~in_pairs][i] += move;
            simplex->moves[free][i] -= move;
        }
    }
}

static void add_move(const struct simplex *simplex, int32_t label, int32_t times, int32_t point[]) {
    for (int32_t i = 0; i < simplex->unknown_count; i++) {
        point[i] = wrapping_add(point[i], times * simplex->moves[label][i]);
    }
}

/* The lowest wheel that cuts the ground. Where a hinge stands on end, one wheel is over the other,
 * so this label turns the walk back. */
static int32_t label_of(struct chassis *chassis) {
    const int32_t count = chassis->linkage->wheel_count;
    struct tyre *tyres = chassis->tyres;
    uint32_t tried = 0;
    for (int32_t tries = 0; tries < count; tries++) {
        int32_t lowest = -1;
        for (int32_t i = 0; i < count; i++) {
            if (!(tried >> i & 1) && (lowest < 0 || tyres[i].centre.y < tyres[lowest].centre.y)) {
                lowest = i;
            }
        }
        /* Where the ground ends, it is taken to carry on level from where the tyre last met it. */
        struct tyre *tyre = &tyres[lowest];
        if (trundle_tyre_cuts_ground(tyre, &chassis->patch,
                                     tyre->centre.y - tyre->radius < tyre->anchor.y)) {
            return lowest;
        }
        tried |= 1U << lowest;
    }
    return count;
}

static void visit(const struct simplex *simplex, int32_t corner, struct chassis *chassis) {
    int32_t point[MOST_UNKNOWNS];
    trundle_copy_words(point, simplex->base, sizeof point);
    for (int32_t i = 0; i < corner; i++) {
        add_move(simplex, simplex->active[i], 1, point);
    }
    trundle_chassis_move(chassis, point);
}

/* The corner with a label, other than one that is excepted. -1 if there is none. */
static int32_t corner_with(const struct simplex *simplex, int32_t label, int32_t except) {
    int32_t corner = simplex->active_count;
    while (corner >= 0 && (simplex->labels[corner] != label || corner == except)) {
        corner--;
    }
    return corner;
}

/* Moves the item at one place of a list to another, and the rest close up. */
static void carry(int8_t list[], int32_t from, int32_t to) {
    const int32_t way = to > from ? 1 : -1;
    for (int32_t i = from; i != to; i += way) {
        const int8_t item = list[i];
        list[i] = list[i + way];
        list[i + way] = item;
    }
}

/* Replaces a corner by the one beyond the opposite face, and returns that one's number. If that
 * face is as far back as the last active label can go, the face itself becomes the simplex, and
 * loses the corner with that label in the same way. Returns -1 if nothing is left. */
static int32_t turn_over(struct simplex *simplex, int32_t corner) {
    int8_t *active = simplex->active;
    while (corner > 0 && corner == simplex->active_count &&
           simplex->counts[active[corner - 1]] == 0) {
        simplex->active_count--;
        corner = corner_with(simplex, active[corner - 1], -1);
    }
    const int32_t last = simplex->active_count;
    if (corner < 0 || last == 0) {
        return -1;
    }
    if (corner > 0 && corner < last) {
        carry(active, corner - 1, corner);
        return corner;
    }
    const int32_t way = corner == 0 ? 1 : -1;
    const int32_t from = corner == 0 ? 0 : last - 1;
    add_move(simplex, active[from], way, simplex->base);
    simplex->counts[active[from]] = (int16_t)(simplex->counts[active[from]] + way);
    carry(active, from, last - 1 - from);
    carry(simplex->labels, corner, last - corner);
    return last - corner;
}

static int32_t is_in_range(const struct simplex *simplex) {
    for (int32_t i = 0; i < simplex->unknown_count; i++) {
        if (magnitude(simplex->base[i]) > MOST_BASE) {
            return 0;
        }
    }
    return 1;
}

COMPACT enum walk trundle_chassis_enclose(struct chassis *chassis, int32_t size,
                                          uint32_t most_rounds) {
    const int32_t free = chassis->linkage->wheel_count;
    const int32_t in_pairs = chassis->mirrored != NULL;
    struct simplex simplex;
    open_simplex(&simplex, chassis, size, in_pairs);
    for (int32_t corner = 0; corner >= 0 && is_in_range(&simplex);) {
        if (chassis->rounds >= most_rounds) {
            return WALK_GOES_ON;
        }
        visit(&simplex, corner, chassis);
        const int32_t label = label_of(chassis) & ~in_pairs;
        const int32_t twin = corner_with(&simplex, label, corner);
        simplex.labels[corner] = (int8_t)label;
        if (twin >= 0) {
            corner = turn_over(&simplex, twin);
        } else if (simplex.active_count < free >> in_pairs) {
            simplex.active[simplex.active_count] = (int8_t)label;
            corner = ++simplex.active_count;
        } else {
            if (label != free) {
                visit(&simplex, corner_with(&simplex, free, -1), chassis);
            }
            return WALK_ENCLOSES;
        }
    }
    return WALK_ON_END;
}
