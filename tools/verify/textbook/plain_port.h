/* The plain port: a car's pose along a line, from a sine table, the derivative, a square root and
 * bisection. It is what `trundle-compare --numbers` measures, and it stands alone, to be copied.
 *
 *     #define PORT_WHOLE 8        bits before the point, the sign among them
 *     #define PORT_FRACTION 8     bits after it
 *     #define PORT_ROUNDS_DOWN    optional: products and quotients round down, not to the nearest
 *
 * or else define PORT_FLOAT as _Float16, float or double. Fill a port_scene by number_of, and then
 *
 *     struct port_wheel rear = port_rest(&scene, x);
 *     struct port_wheel front = port_reach(&scene, rear.centre);
 *
 * However fine its numbers, it sinks into a wave's trough that is tighter than the wheel, cannot
 * lean on a wall, and may take any root where there are several. */
#ifndef PLAIN_PORT_H
#define PLAIN_PORT_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Numbers ---- */

#ifdef PORT_FLOAT

typedef PORT_FLOAT number;

/* clang-format off */
static inline number number_of(double value)      { return (number)value; }
static inline number add(number a, number b)      { return a + b; }
static inline number sub(number a, number b)      { return a - b; }
static inline number mul(number a, number b)      { return a * b; }
static inline number quotient(number a, number b) { return a / b; }
/* clang-format on */

/* Which of `size` entries an angle falls after, and how far it is towards the next. */
static inline uint32_t entry_at(number turns, uint32_t size, number *towards) {
    double entries = ((double)turns - floor((double)turns)) * size;
    uint32_t entry = entries < size ? (uint32_t)entries : size - 1;
    *towards = (number)(entries - entry);
    return entry;
}

#elif defined PORT_WHOLE

#if PORT_WHOLE + PORT_FRACTION <= 16
typedef int16_t number;
typedef int32_t wide_number;
#else
typedef int32_t number;
typedef int64_t wide_number;
#endif

#define PORT_ONE ((wide_number)1 << PORT_FRACTION)
#define PORT_MOST (((wide_number)1 << (PORT_WHOLE + PORT_FRACTION - 1)) - 1)
#ifdef PORT_ROUNDS_DOWN
#define PORT_BIAS(divisor) 0
#else
#define PORT_BIAS(divisor) ((divisor) / 2)
#endif

/* An overflow stops at the end of the range. */
static inline number fit(wide_number value) {
    return (number)(value > PORT_MOST        ? PORT_MOST
                    : value < -PORT_MOST - 1 ? -PORT_MOST - 1
                                             : value);
}

static inline number number_of(double value) {
    return fit((wide_number)floor(fmax(-2.0 * PORT_MOST, fmin(value * PORT_ONE + 0.5, PORT_MOST))));
}

static inline number add(number a, number b) {
    return fit((wide_number)a + b);
}

static inline number sub(number a, number b) {
    return fit((wide_number)a - b);
}

static inline number mul(number a, number b) {
    return fit(((wide_number)a * b + PORT_BIAS(PORT_ONE)) >> PORT_FRACTION);
}

/* A divisor must be positive. C's division rounds a negative quotient up. */
static inline number quotient(number a, number b) {
    if (b <= 0) {
        return fit(PORT_MOST);
    }
    wide_number dividend = a * PORT_ONE + PORT_BIAS(b);
    return fit((dividend < 0 ? dividend - (b - 1) : dividend) / b);
}

static inline uint32_t entry_at(number turns, uint32_t size, number *towards) {
    wide_number entries = (turns & (PORT_ONE - 1)) * (wide_number)size;
    *towards = (number)(entries & (PORT_ONE - 1));
    return (uint32_t)(entries >> PORT_FRACTION);
}

#else

typedef double number; /* trundle-compare supplies those functions, and simulates any format */

#endif

/* Names what the next lines work out, for trundle-compare to place errors and overflows. */
#ifndef STEP
#define STEP(source, quantity)
#endif

/* ---- The method ---- */

struct port_point {
    number x, y;
};

struct port_wave {
    number amplitude, wavenumber, phase;
};

struct port_wheel {
    struct port_point centre, contact;
};

/* The ground is the profile if there are points, which must reach past the wheels. */
struct port_scene {
    struct port_wave waves[4];
    const struct port_point *points;
    const number *sines; /* sin(2 pi i / table_size), for i from 0 to table_size */
    uint32_t wave_count, point_count, table_size;
    number radius, front_radius, axle_distance;
};

static inline number port_sine(const struct port_scene *scene, number turns) {
    number towards;
    const number *entry = &scene->sines[entry_at(turns, scene->table_size, &towards)];
    return add(entry[0], mul(sub(entry[1], entry[0]), towards));
}

/* Heron's method. From above, each guess is lower than the last until it is the root. */
static inline number port_root(number square) {
    number guess = (number)(square > number_of(1) ? square : number_of(1));
    while (square > 0) {
        number next = sub(guess, mul(sub(guess, quotient(square, guess)), number_of(0.5)));
        if (!(next < guess && next > 0)) {
            return guess;
        }
        guess = next;
    }
    return 0;
}

/* From a contact to the centre: radius * (-slope, 1) / sqrt(1 + slope^2). */
static inline struct port_point port_spoke(number radius, number slope) {
    STEP(ROOT, "1 + the slope squared");
    number rise = quotient(radius, port_root(add(number_of(1), mul(slope, slope))));
    return (struct port_point){sub(0, mul(slope, rise)), rise};
}

/* The wheel that touches the waves at x. */
static inline struct port_wheel port_touch(const struct port_scene *scene, number radius,
                                           number x) {
    number height = 0;
    number slope = 0;
    for (const struct port_wave *wave = scene->waves; wave < scene->waves + scene->wave_count;
         wave++) {
        STEP(TABLE, "a wave's angle");
        number turns =
            quotient(add(mul(wave->wavenumber, x), wave->phase), number_of(6.283185307179586));
        number cosine = port_sine(scene, add(turns, number_of(0.25)));
        STEP(TABLE, "the ground's height");
        height = add(height, mul(wave->amplitude, port_sine(scene, turns)));
        STEP(DERIVATIVE, "the slope");
        slope = add(slope, mul(mul(wave->amplitude, wave->wavenumber), cosine));
    }
    struct port_point spoke = port_spoke(radius, slope);
    STEP(ROOT, "a wheel's centre");
    return (struct port_wheel){{add(x, spoke.x), add(height, spoke.y)}, {x, height}};
}

/* The wheel whose centre is at x, on the line from a to b alone: on its slope, or on an end. */
static inline struct port_wheel port_on_line(struct port_point a, struct port_point b,
                                             number radius, number x) {
    STEP(DERIVATIVE, "the slope");
    number slope = (number)(b.x > a.x ? quotient(sub(b.y, a.y), sub(b.x, a.x)) : 0);
    number along = sub(x, port_spoke(radius, slope).x);
    along = (number)(along < a.x ? a.x : along > b.x ? b.x : along);
    STEP(DERIVATIVE, "the ground's height");
    number height = add(a.y, mul(slope, sub(along, a.x)));
    STEP(ROOT, "the radius squared");
    number rise = port_root(sub(mul(radius, radius), mul(sub(along, x), sub(along, x))));
    STEP(ROOT, "a wheel's centre");
    return (struct port_wheel){{x, add(height, rise)}, {along, height}};
}

/* The same on a profile: the highest that any line under the wheel holds it. */
static inline struct port_wheel port_on_profile(const struct port_scene *scene, number radius,
                                                number x) {
    STEP(ROOT, "a wheel's rim");
    const number back = sub(x, radius);
    const number front = add(x, radius);
    const struct port_point *last = scene->points + scene->point_count - 1;
    const struct port_point *point = scene->points;
    for (const struct port_point *end = last; end - point > 1;) {
        const struct port_point *middle = point + (end - point) / 2;
        *(middle->x < back ? &point : &end) = middle;
    }
    struct port_wheel best = port_on_line(point[0], point[1], radius, x);
    for (point++; point < last && point->x <= front; point++) {
        struct port_wheel wheel = port_on_line(point[0], point[1], radius, x);
        best = wheel.centre.y > best.centre.y ? wheel : best;
    }
    return best;
}

/* Halves a bracket of contacts on waves, or of centres on a profile, until no number lies inside.
 * It seeks the centre whose squared distance from `rear` is the goal, or with no rear, whose x is.
 */
static inline struct port_wheel port_bisect(const struct port_scene *scene, number radius,
                                            number low, number high, const struct port_point *rear,
                                            number goal) {
    for (int32_t round = 0;; round++) {
        STEP(BISECTION, "the bracket");
        number middle = add(low, mul(sub(high, low), number_of(0.5)));
        struct port_wheel wheel = scene->points ? port_on_profile(scene, radius, middle)
                                                : port_touch(scene, radius, middle);
        if (middle <= low || middle >= high || round == 50) {
            return wheel;
        }
        number reached = wheel.centre.x;
        if (rear) {
            STEP(BISECTION, "the distance squared");
            number run = sub(wheel.centre.x, rear->x);
            number rise = sub(wheel.centre.y, rear->y);
            reached = add(mul(run, run), mul(rise, rise));
        }
        *(reached < goal ? &low : &high) = middle;
    }
}

/* The rear wheel whose centre is at x. */
static inline struct port_wheel port_rest(const struct port_scene *scene, number x) {
    if (scene->points) {
        return port_on_profile(scene, scene->radius, x);
    }
    STEP(BISECTION, "the bracket");
    return port_bisect(scene, scene->radius, sub(x, scene->radius), add(x, scene->radius), NULL, x);
}

/* The front wheel, ahead of that rear centre. */
static inline struct port_wheel port_reach(const struct port_scene *scene, struct port_point rear) {
    STEP(BISECTION, "the wheelbase squared");
    number goal = mul(scene->axle_distance, scene->axle_distance);
    STEP(BISECTION, "the bracket");
    number furthest = add(add(rear.x, scene->axle_distance), scene->front_radius);
    return port_bisect(scene, scene->front_radius, rear.x, furthest, &rear, goal);
}

#endif
