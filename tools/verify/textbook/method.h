/* The method in one precision. The includer defines REAL, POINT, TEXTBOOK(name), and MATH(name) to
 * name libm's function of that precision. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define WAVE TEXTBOOK(wave)
#define SCENE TEXTBOOK(scene)
#define WHEEL TEXTBOOK(wheel)
#define POSE TEXTBOOK(pose)
#define SAMPLE TEXTBOOK(sample)

#define LEVEL_SLOPE ((REAL)1e-5)
#define BRACKET_TOLERANCE ((REAL)1e-5)
#define DISTANCE_TOLERANCE ((REAL)1e-4)
#define SCAN_STEPS 3000 /* a millimetre each with R 0.5 and L 2 */
#define CONTACT_HALVINGS 40

struct SAMPLE {
    REAL height, slope;
};

static struct SAMPLE sample_waves(const struct SCENE *scene, REAL x) {
    struct SAMPLE sum = {0, 0};
    for (uint32_t i = 0; i < scene->wave_count; i++) {
        const struct WAVE *wave = &scene->waves[i];
        REAL angle = wave->wavenumber * x + wave->phase;
        sum.height += wave->amplitude * MATH(sin)(angle);
        sum.slope += wave->amplitude * wave->wavenumber * MATH(cos)(angle);
    }
    return sum;
}

static struct SAMPLE sample_profile(const struct SCENE *scene, REAL x) {
    const struct POINT *low = scene->points;
    const struct POINT *high = low + scene->point_count - 1;
    if (x < low->x || x >= high->x) {
        return (struct SAMPLE){x < low->x ? low->y : high->y, 0};
    }
    while (high - low > 1) {
        const struct POINT *middle = low + (high - low) / 2;
        if (middle->x <= x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    REAL slope = (high->y - low->y) / (high->x - low->x);
    return (struct SAMPLE){low->y + slope * (x - low->x), slope};
}

static struct WHEEL wheel_at(const struct SCENE *scene, REAL radius, REAL x) {
    struct SAMPLE ground = scene->points ? sample_profile(scene, x) : sample_waves(scene, x);
    REAL k0 = ground.slope;
    struct WHEEL wheel = {.centre = {x, ground.height}, .contact = {x, ground.height}};
    if ((scene->form == TEXTBOOK_UNMENDED ? k0 : MATH(fabs)(k0)) < LEVEL_SLOPE) {
        wheel.centre.y += radius;
        return wheel;
    }
    REAL k1 = -1 / k0;
    REAL cos_b = MATH(sqrt)(1 / (1 + k1 * k1));
    REAL sin_b = MATH(sqrt)(k1 * k1 / (1 + k1 * k1));
    wheel.centre.x += k0 > 0 ? -radius * cos_b : radius * cos_b;
    wheel.centre.y += radius * sin_b;
    return wheel;
}

/* One round. Returns the distance between the centres, less the wheelbase. */
static REAL try_front(const struct SCENE *scene, REAL contact, struct POSE *pose) {
    pose->front = wheel_at(scene, scene->front_radius, contact);
    pose->rounds++;
    REAL dx = pose->front.centre.x - pose->rear.centre.x;
    REAL dy = pose->front.centre.y - pose->rear.centre.y;
    REAL excess = MATH(sqrt)(dx * dx + dy * dy) - scene->wheelbase;
    if (scene->on_round) {
        scene->on_round(scene->context, excess);
    }
    return excess;
}

static void bisect_front(const struct SCENE *scene, struct POSE *pose) {
    REAL low = pose->rear.centre.x;
    REAL high = low + scene->wheelbase + scene->front_radius;
    do {
        REAL middle = (low + high) / 2;
        REAL excess = try_front(scene, middle, pose);
        /* Far from 0 no float lies inside a bracket of 1e-5, and the textbook's loop never ends. */
        bool stuck = middle == low || middle == high;
        if (MATH(fabs)(excess) < DISTANCE_TOLERANCE || stuck) {
            return;
        }
        if (excess < 0) {
            low = middle;
        } else {
            high = middle;
        }
    } while (high - low >= BRACKET_TOLERANCE);
}

static void scan_front(const struct SCENE *scene, struct POSE *pose) {
    REAL step = (scene->wheelbase + scene->radius + scene->front_radius) / SCAN_STEPS;
    for (int32_t i = 1; i <= SCAN_STEPS; i++) {
        if (try_front(scene, pose->rear.contact.x + (REAL)i * step, pose) > -DISTANCE_TOLERANCE) {
            return;
        }
    }
}

void TEXTBOOK(place)(const struct SCENE *scene, REAL contact, struct POSE *pose) {
    pose->rear = wheel_at(scene, scene->radius, contact);
    pose->rounds = 0;
    if (scene->form == TEXTBOOK_SCAN) {
        scan_front(scene, pose);
    } else {
        bisect_front(scene, pose);
    }
}

REAL TEXTBOOK(contact_under)(const struct SCENE *scene, REAL x) {
    REAL low = x - scene->radius;
    REAL high = x + scene->radius;
    for (int32_t i = 0; i < CONTACT_HALVINGS; i++) {
        REAL middle = (low + high) / 2;
        if (wheel_at(scene, scene->radius, middle).centre.x < x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return x - wheel_at(scene, scene->radius, low).centre.x <
                   wheel_at(scene, scene->radius, high).centre.x - x
               ? low
               : high;
}

static REAL from_q16(q16 value) {
    return (REAL)value / Q16_ONE;
}

void TEXTBOOK(load)(struct SCENE *scene, const trundle_scene *from, struct POINT *points) {
    const trundle_ground *ground = &from->ground;
    *scene = (struct SCENE){.radius = from_q16(from->vehicle.radius),
                            .front_radius = from_q16(trundle_front_radius(&from->vehicle))};
    scene->wheelbase =
        MATH(hypot)(from_q16(from->vehicle.wheelbase), scene->front_radius - scene->radius);
    if (ground->points) {
        for (uint32_t i = 0; i < ground->count; i++) {
            points[i] =
                (struct POINT){from_q16(ground->points[i].x), from_q16(ground->points[i].y)};
        }
        scene->points = points;
        scene->point_count = ground->count;
        return;
    }
    for (uint32_t i = 0; i < ground->count && i < TRUNDLE_MAX_WAVES; i++) {
        const trundle_wave *wave = &ground->waves[i];
        scene->waves[scene->wave_count++] = (struct WAVE){
            from_q16(wave->amplitude), from_q16(wave->wavenumber), from_q16(wave->phase)};
    }
}
