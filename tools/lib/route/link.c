/* A *word* is up to three moves that take the vehicle exactly from one pose to another: the curves
 * of Dubins, those of Reeds and Shepp that have three parts, turns on the spot, and biarcs.
 * Trailers are then brought to their headings too, by bending the word. */
#include "lib/route/planner.h"

/* What a move costs, beyond its length. The last three count the vehicle's size. */
#define COST_OF_REVERSING 0.5 /* for each metre */
#define COST_OF_FULL_LOCK 0.3 /* for each metre; it goes as the square of the curvature */
#define COST_OF_STEERING 0.1  /* from straight to full lock */
#define COST_OF_SPINNING 1.0  /* for each radian, and half as much again for stopping */
#define COST_OF_CUSP 3.0

#define NOTHING 1e-9               /* m or rad */
#define SAME_PLACE (1.0 / Q16_ONE) /* m, for a turn on the spot */

/* Of the vehicle's size. The steer of a shorter move is lost in a file's rounding. */
#define SHORTEST_MOVE 0.005

#define LONGEST_LEG 0.5         /* of the vehicle's size */
#define SHARPEST_LEG (M_PI / 8) /* rad */

#define TRAILER_IN_LINE (3 * M_PI / 180) /* is near enough at the goal */
#define MOST_MISS 0.4                    /* rad: further than this, bending seldom converges */

enum { WORDS_TRIED = 3, PIECES_IN_A_MOVE = 4, MOST_PIECES = 3 * PIECES_IN_A_MOVE };
enum { MOST_MISSES = 2 + MAX_BODIES, MOST_ROUNDS = 12 };

static double wrapped(double angle) {
    return remainder(angle, 2 * M_PI);
}

static double angle_of(struct vector a) {
    return atan2(a.y, a.x);
}

/* As a share of full lock. */
static double lock_of(const struct planner *planner, struct move move) {
    return move.length == 0 ? 0 : move.turn / move.length * planner->radius;
}

double move_cost(const struct planner *planner, struct move before, struct move move) {
    if (move.length == 0) {
        bool stops = before.length != 0 && move.turn != 0;
        return planner->size * COST_OF_SPINNING * (fabs(move.turn) + (stops ? 0.5 : 0));
    }
    double lock = lock_of(planner, move);
    double rate = 1 + COST_OF_FULL_LOCK * lock * lock + (move.length < 0 ? COST_OF_REVERSING : 0);
    double change = before.length * move.length < 0
                        ? COST_OF_CUSP
                        : COST_OF_STEERING * fabs(lock - lock_of(planner, before));
    return fabs(move.length) * rate + planner->size * change;
}

/* ---- Words ---- */

struct word {
    struct move moves[MOST_PIECES];
    size_t count;
    double cost;
};

/* The ends are the middle of the turning line, which is what a move's length measures. */
struct word_list {
    const struct planner *planner;
    const struct link *link;
    struct vector from, to;
    struct vector from_left, to_left; /* unit vectors */
    double from_heading, to_heading;
    bool any_heading;
    struct word best[WORDS_TRIED]; /* from the cheapest */
};

/* A trailer settles behind a vehicle that pulls it, and strays from one that pushes it. So a word
 * that reverses only at its end can be followed stably from both ends to its cusp. */
static bool may_follow(const struct planner *planner, const struct word *word, struct move move) {
    bool has_reversed = word->count > 0 && word->moves[word->count - 1].length < 0;
    if (move.length < 0 ? planner->problem->ends.no_reverse
                        : has_reversed && planner->kinematics.body_count > 1) {
        return false;
    }
    return fabs(move.length) + fabs(move.turn) * planner->size >= SHORTEST_MOVE * planner->size &&
           fabs(lock_of(planner, move)) <= 1 + NOTHING;
}

static void offer(struct word_list *list, const struct move moves[3]) {
    const struct planner *planner = list->planner;
    if (fabs(moves[0].length) + fabs(moves[1].length) + fabs(moves[2].length) >=
        list->best[WORDS_TRIED - 1].cost) {
        return;
    }
    struct word word = {.count = 0};
    struct move before = list->link->before;
    for (size_t i = 0; i < 3; i++) {
        if (fabs(moves[i].length) + fabs(moves[i].turn) > NOTHING) {
            if (!may_follow(planner, &word, moves[i])) {
                return;
            }
            word.cost += move_cost(planner, before, moves[i]);
            before = word.moves[word.count++] = moves[i];
        }
    }
    word.cost += move_cost(planner, before, list->link->after);
    for (size_t i = 0; i < WORDS_TRIED && !(fabs(word.cost - list->best[i].cost) < NOTHING); i++) {
        if (word.cost < list->best[i].cost) {
            struct word displaced = list->best[i];
            list->best[i] = word;
            word = displaced;
        }
    }
}

/* About a centre so far to the left, by an angle from -pi to pi or else the long way round. */
static struct move arc(double radius, double turn, bool goes_round) {
    turn -= goes_round ? copysign(2 * M_PI, turn) : 0;
    return (struct move){turn * radius, turn};
}

/* An arc, a straight and an arc. A radius is signed as in arc(), and 0 turns on the spot. The
 * straight is a tangent of both circles, so the way between their centres is `run` along it and
 * the difference of the radii across it. */
static void offer_straights(struct word_list *list, double first, double last) {
    struct vector apart = minus(plus(list->to, scaled(list->to_left, last)),
                                plus(list->from, scaled(list->from_left, first)));
    if (first == 0 && last == 0 && norm(apart) < SAME_PLACE) {
        apart = (struct vector){0, 0};
    }
    double square = dot(apart, apart) - (last - first) * (last - first);
    for (int way = -1; way <= 1 && square >= 0; way += 2) {
        double run = way * sqrt(square);
        double heading =
            norm(apart) > NOTHING ? angle_of(apart) - atan2(last - first, run) : list->from_heading;
        double first_turn = wrapped(heading - list->from_heading);
        double last_turn = list->any_heading ? 0 : wrapped(list->to_heading - heading);
        /* With no heading to say where the turning line ends, the rear axle is aimed instead. */
        run += list->any_heading ? list->planner->kinematics.turning_line : 0;
        for (int rounds = 0; rounds < (list->any_heading ? 2 : 4); rounds++) {
            offer(list, (struct move[]){arc(first, first_turn, rounds & 1),
                                        {run, 0},
                                        arc(last, last_turn, rounds & 2)});
        }
    }
}

/* Three arcs, of which the middle one turns the other way. Its circle touches both the others. */
static void offer_arcs(struct word_list *list, double radius) {
    struct vector apart = minus(plus(list->to, scaled(list->to_left, radius)),
                                plus(list->from, scaled(list->from_left, radius)));
    double cosine = norm(apart) / fabs(4 * radius);
    for (int side = -1; side <= 1 && cosine <= 1; side += 2) {
        double aside = side * acos(cosine);
        double first_heading = angle_of(apart) + aside + copysign(M_PI / 2, radius);
        double last_heading = angle_of(apart) - aside - copysign(M_PI / 2, radius);
        const double turns[] = {wrapped(first_heading - list->from_heading),
                                wrapped(last_heading - first_heading),
                                wrapped(list->to_heading - last_heading)};
        for (int rounds = 0; rounds < 8; rounds++) {
            offer(list, (struct move[]){arc(radius, turns[0], rounds & 1),
                                        arc(-radius, turns[1], rounds & 2),
                                        arc(radius, turns[2], rounds & 4)});
        }
    }
}

static struct move arc_on_chord(double chord, double turn) {
    return (struct move){fabs(turn) > NOTHING ? chord * (turn / 2) / sin(turn / 2) : chord, turn};
}

/* Two arcs on equal chords, driven forward if `way` is 1 and back if it is -1. */
static void offer_biarc(struct word_list *list, double way) {
    struct vector apart = scaled(minus(list->to, list->from), way);
    double first = wrapped(list->from_heading - angle_of(apart));
    double last = wrapped(list->to_heading - angle_of(apart));
    double chord = way * norm(apart) / (2 * cos((first - last) / 4));
    if (fabs(first) + fabs(last) < M_PI && norm(apart) > NOTHING) {
        offer(list, (struct move[]){arc_on_chord(chord, -(3 * first + last) / 2),
                                    arc_on_chord(chord, (first + 3 * last) / 2),
                                    {0, 0}});
    }
}

static void offer_radius(struct word_list *list, double radius) {
    for (int side = -1; side <= 1; side += 2) {
        if (list->any_heading) {
            offer_straights(list, side * radius, 0);
        } else {
            offer_straights(list, side * radius, radius);
            offer_straights(list, side * radius, -radius);
            offer_arcs(list, side * radius);
        }
    }
}

/* Gentle words are seldom much the cheaper, so an estimate can do without them. */
static void find_words(struct word_list *list, const struct planner *planner,
                       const struct link *link, double most_cost, bool wants_gentle) {
    const struct kinematics *kinematics = &planner->kinematics;
    list->planner = planner;
    list->link = link;
    list->any_heading = link->ends_route && planner->problem->ends.any_heading;
    list->from = point_ahead(&link->from, kinematics->turning_line);
    list->to = point_ahead(&link->to, list->any_heading ? 0 : kinematics->turning_line);
    list->from_heading = link->from.headings[0];
    list->to_heading = link->to.headings[0];
    list->from_left = (struct vector){-sin(list->from_heading), cos(list->from_heading)};
    list->to_left = (struct vector){-sin(list->to_heading), cos(list->to_heading)};
    for (size_t i = 0; i < WORDS_TRIED; i++) {
        list->best[i] = (struct word){.count = SIZE_MAX, .cost = most_cost};
    }
    if (!list->any_heading) {
        offer_biarc(list, 1);
        offer_biarc(list, -1);
    }
    if (planner->spins) {
        offer_straights(list, 0, 0);
    }
    /* A word with trailers leaves some of the lock for bending it. */
    double radius = kinematics->body_count > 1
                        ? 1.3 * greater(planner->radius, kinematics->drawbars[1])
                        : planner->radius;
    offer_radius(list, radius);
    if (wants_gentle) {
        offer_radius(list, 2 * radius);
        offer_radius(list, 6 * radius);
    }
}

double link_cost(const struct planner *planner, const struct link *link) {
    struct word_list list;
    find_words(&list, planner, link, INFINITY, false);
    return list.best[0].cost;
}

/* ---- Bending a word for trailers ----
 *
 * The word is cut into pieces, and driven from both ends to its cusp, where the two rigs miss each
 * other by m. Newton's method takes the least change c in the pieces' lengths and curvatures that
 * closes the miss: with J = dm/dc, it is c = -J' (J J')^-1 m. */

/* Returns the greatest part of the miss. */
static double find_miss(const struct planner *planner, const struct link *link,
                        const struct word *word, double miss[MOST_MISSES]) {
    struct course_pose pulled = link->from;
    struct course_pose pushed = link->to;
    for (size_t i = 0; i < word->count && word->moves[i].length > 0; i++) {
        pulled = moved_by(planner, &pulled, word->moves[i]);
    }
    for (size_t i = word->count; i > 0 && word->moves[i - 1].length < 0; i--) {
        pushed = moved_by(planner, &pushed, part_of(word->moves[i - 1], -1));
    }
    miss[0] = (pulled.axles[0].x - pushed.axles[0].x) / planner->size;
    miss[1] = (pulled.axles[0].y - pushed.axles[0].y) / planner->size;
    double greatest = hypot(miss[0], miss[1]);
    for (size_t body = 0; body < planner->kinematics.body_count; body++) {
        miss[2 + body] = wrapped(pulled.headings[body] - pushed.headings[body]);
        greatest = greater(greatest, fabs(miss[2 + body]));
    }
    return greatest;
}

/* Each piece has two freedoms: to stretch, and to steer by a share of full lock. */
static void change_piece(const struct planner *planner, struct word *word, size_t freedom,
                         double by) {
    struct move *piece = &word->moves[freedom / 2];
    if (freedom % 2 == 0) {
        *piece = part_of(*piece, exp(by));
    } else {
        piece->turn += by * piece->length / planner->radius;
    }
}

/* Solves a positive system in place, by Gauss and Jordan's method. */
static void solve(double rows[MOST_MISSES][MOST_MISSES], double *values, size_t count) {
    for (size_t pivot = 0; pivot < count; pivot++) {
        for (size_t row = 0; row < count; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            values[row] -= factor * values[pivot];
            for (size_t i = 0; i < count; i++) {
                rows[row][i] -= factor * rows[pivot][i];
            }
        }
    }
    for (size_t row = 0; row < count; row++) {
        values[row] /= rows[row][row];
    }
}

static void bend_once(const struct planner *planner, const struct link *link, struct word *word,
                      double miss[MOST_MISSES]) {
    const double nudge = 1e-6;
    size_t count = 2 + planner->kinematics.body_count;
    double rates[2 * MOST_PIECES][MOST_MISSES];
    double products[MOST_MISSES][MOST_MISSES] = {{0}};
    for (size_t freedom = 0; freedom < 2 * word->count; freedom++) {
        struct word nudged = *word;
        change_piece(planner, &nudged, freedom, nudge);
        find_miss(planner, link, &nudged, rates[freedom]);
        for (size_t i = 0; i < count; i++) {
            rates[freedom][i] = (rates[freedom][i] - miss[i]) / nudge;
        }
        for (size_t i = 0; i < count * count; i++) {
            products[i / count][i % count] += rates[freedom][i / count] * rates[freedom][i % count];
        }
    }
    solve(products, miss, count);
    for (size_t freedom = 0; freedom < 2 * word->count; freedom++) {
        double change = 0;
        for (size_t i = 0; i < count; i++) {
            change -= rates[freedom][i] * miss[i];
        }
        change_piece(planner, word, freedom, fmax(-1, fmin(change, 1)));
    }
}

static bool bend(const struct planner *planner, const struct link *link, struct word *word) {
    double miss[MOST_MISSES];
    double size = find_miss(planner, link, word, miss);
    bool reverses = word->count > 0 && word->moves[word->count - 1].length < 0;
    if (link->ends_route &&
        (planner->problem->ends.any_heading || (!reverses && size < TRAILER_IN_LINE))) {
        return true;
    }
    word->count *= PIECES_IN_A_MOVE;
    for (size_t i = word->count; i-- > 0;) {
        word->moves[i] = part_of(word->moves[i / PIECES_IN_A_MOVE], 1.0 / (double)PIECES_IN_A_MOVE);
    }
    for (int round = 0; round < MOST_ROUNDS && size > NOTHING / 100 && size < MOST_MISS; round++) {
        bend_once(planner, link, word, miss);
        size = find_miss(planner, link, word, miss);
    }
    struct move before = link->before;
    word->cost = 0;
    for (size_t i = 0; i < word->count; i++) {
        size = fabs(lock_of(planner, word->moves[i])) <= 1 ? size : INFINITY;
        word->cost += move_cost(planner, before, word->moves[i]);
        before = word->moves[i];
    }
    word->cost += move_cost(planner, before, link->after);
    return size <= NOTHING;
}

/* ---- Links ---- */

static void lay_word(const struct planner *planner, struct course_pose from,
                     const struct word *word, GArray *legs) {
    for (size_t i = 0; i < word->count; i++) {
        struct move move = word->moves[i];
        size_t count = (size_t)ceil(greater(fabs(move.length) / (LONGEST_LEG * planner->size),
                                            fabs(move.turn) / SHARPEST_LEG));
        for (size_t part = 0; part < count; part++) {
            const struct leg leg = {.from = from, .move = part_of(move, 1 / (double)count)};
            g_array_append_val(legs, leg);
            from = moved_by(planner, &from, leg.move);
        }
    }
}

bool link_lay(struct planner *planner, const struct link *link, double most_cost, GArray *legs) {
    struct word_list list;
    find_words(&list, planner, link, most_cost, true);
    g_autoptr(GArray) laid = g_array_new(FALSE, FALSE, sizeof(struct leg));
    for (size_t i = 0; i < WORDS_TRIED && list.best[i].count != SIZE_MAX; i++) {
        struct word *word = &list.best[i];
        if (planner->kinematics.body_count == 1 ||
            (bend(planner, link, word) && word->cost < most_cost)) {
            lay_word(planner, link->from, word, g_array_set_size(laid, 0));
            if (legs_pass(planner, laid, link->most_tight)) {
                g_array_append_vals(legs, laid->data, laid->len);
                return true;
            }
        }
    }
    return false;
}

/* ---- Smoothing ---- */

#define WORTHWHILE 0.02 /* of the vehicle's size: the least that a shortcut must save */

enum { MOST_PASSES = 4, STARTS_IN_A_PASS = 24 };

static struct move move_at(const GArray *legs, size_t index) {
    return index < legs->len ? leg_at(legs, index)->move : (struct move){0};
}

double legs_cost(const struct planner *planner, const GArray *legs) {
    double cost = 0;
    for (size_t i = 0; i < legs->len; i++) {
        cost += move_cost(planner, move_at(legs, i - 1), move_at(legs, i));
    }
    return cost;
}

/* Appends a shortcut from the start of one leg, trying the furthest first. It is tight only if what
 * it replaces was. Returns the leg that it joins, which is `from` if there is none. */
static size_t take_shortcut(struct planner *planner, const GArray *legs, size_t from,
                            GArray *smoothed) {
    struct link link = {.from = leg_at(legs, from)->from,
                        .before = move_at(smoothed, (size_t)smoothed->len - 1)};
    for (size_t span = legs->len - from; span >= 2; span = span * 2 / 3) {
        size_t to = from + span;
        link.ends_route = to == legs->len;
        link.after = move_at(legs, to);
        link.to = link.ends_route ? planner->goal : leg_at(legs, to)->from;
        double cost = -WORTHWHILE * planner->size;
        link.most_tight = 0;
        for (size_t i = from; i <= to; i++) {
            link.most_tight += i < to && leg_at(legs, i)->is_tight ? 2U : 0U;
            cost += move_cost(planner, i == from ? link.before : move_at(legs, i - 1),
                              move_at(legs, i));
        }
        if (link_lay(planner, &link, cost, smoothed)) {
            return to;
        }
    }
    return from;
}

void legs_smooth(struct planner *planner, GArray *legs) {
    g_autoptr(GArray) smoothed = g_array_new(FALSE, FALSE, sizeof(struct leg));
    bool has_gained = true;
    for (size_t pass = 0; pass < MOST_PASSES && has_gained; pass++) {
        has_gained = false;
        size_t stride = legs->len / STARTS_IN_A_PASS + 1;
        for (size_t from = 0; from < legs->len;) {
            size_t to = take_shortcut(planner, legs, from, smoothed);
            has_gained |= to > from;
            if (to == from) {
                to = MIN(from + stride, legs->len);
                g_array_append_vals(smoothed, leg_at(legs, from), (guint)(to - from));
            }
            from = to;
        }
        g_array_append_vals(g_array_set_size(legs, 0), smoothed->data, smoothed->len);
        g_array_set_size(smoothed, 0);
    }
}
