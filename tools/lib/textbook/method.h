/* The method in one precision. The includer defines REAL, TEXTBOOK(name), and MATH(name) to name
 * libm's function of that precision. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef TEXTBOOK(point) Point;
typedef TEXTBOOK(wave) Wave;
typedef TEXTBOOK(scene) Scene;
typedef TEXTBOOK(wheel) Wheel;
typedef TEXTBOOK(pose) Pose;

#define LEVEL_SLOPE ((REAL)1e-5)
#define BRACKET_TOLERANCE ((REAL)1e-5)
#define DISTANCE_TOLERANCE ((REAL)1e-4)
#define SCAN_STEPS 3000 /* a millimetre each with R 0.5 and L 2 */
#define CONTACT_HALVINGS 40

struct Sample {
    REAL height, slope;
};

static struct Sample sample_waves(const Scene *scene, REAL x) {
    struct Sample sum = {0, 0};
    for (uint32_t i = 0; i < scene->wave_count; i++) {
        const Wave *wave = &scene->waves[i];
        REAL angle = wave->wavenumber * x + wave->phase;
        sum.height += wave->amplitude * MATH(sin)(angle);
        sum.slope += wave->amplitude * wave->wavenumber * MATH(cos)(angle);
    }
    return sum;
}

static struct Sample sample_profile(const Scene *scene, REAL x) {
    const Point *low = scene->points;
    const Point *high = low + scene->point_count - 1;
    if (x < low->x || x >= high->x) {
        return (struct Sample){x < low->x ? low->y : high->y, 0};
    }
    while (high - low > 1) {
        const Point *middle = low + (high - low) / 2;
        if (middle->x <= x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    REAL slope = (high->y - low->y) / (high->x - low->x);
    return (struct Sample){low->y + slope * (x - low->x), slope};
}

static Wheel wheel_at(const Scene *scene, REAL x) {
    struct Sample ground = scene->points ? sample_profile(scene, x) : sample_waves(scene, x);
    REAL k0 = ground.slope;
    Wheel wheel = {.centre = {x, ground.height}, .contact = {x, ground.height}};
    if ((scene->form == TEXTBOOK_UNMENDED ? k0 : MATH(fabs)(k0)) < LEVEL_SLOPE) {
        wheel.centre.y += scene->radius;
        return wheel;
    }
    REAL k1 = -1 / k0;
    REAL cos_b = MATH(sqrt)(1 / (1 + k1 * k1));
    REAL sin_b = MATH(sqrt)(k1 * k1 / (1 + k1 * k1));
    wheel.centre.x += k0 > 0 ? -scene->radius * cos_b : scene->radius * cos_b;
    wheel.centre.y += scene->radius * sin_b;
    return wheel;
}

/* One round. Returns the distance between the centres, less the wheelbase. */
static REAL try_front(const Scene *scene, REAL contact, Pose *pose) {
    pose->front = wheel_at(scene, contact);
    pose->rounds++;
    REAL dx = pose->front.centre.x - pose->rear.centre.x;
    REAL dy = pose->front.centre.y - pose->rear.centre.y;
    REAL excess = MATH(sqrt)(dx * dx + dy * dy) - scene->wheelbase;
    if (scene->on_round) {
        scene->on_round(scene->context, excess);
    }
    return excess;
}

static void bisect_front(const Scene *scene, Pose *pose) {
    REAL low = pose->rear.centre.x;
    REAL high = low + scene->wheelbase + scene->radius;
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

static void scan_front(const Scene *scene, Pose *pose) {
    REAL step = (scene->wheelbase + 2 * scene->radius) / SCAN_STEPS;
    for (int32_t i = 1; i <= SCAN_STEPS; i++) {
        if (try_front(scene, pose->rear.contact.x + (REAL)i * step, pose) > -DISTANCE_TOLERANCE) {
            return;
        }
    }
}

void TEXTBOOK(place)(const Scene *scene, REAL contact, Pose *pose) {
    pose->rear = wheel_at(scene, contact);
    pose->rounds = 0;
    if (scene->form == TEXTBOOK_SCAN) {
        scan_front(scene, pose);
    } else {
        bisect_front(scene, pose);
    }
}

REAL TEXTBOOK(contact_under)(const Scene *scene, REAL x) {
    REAL low = x - scene->radius;
    REAL high = x + scene->radius;
    for (int32_t i = 0; i < CONTACT_HALVINGS; i++) {
        REAL middle = (low + high) / 2;
        if (wheel_at(scene, middle).centre.x < x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return x - wheel_at(scene, low).centre.x < wheel_at(scene, high).centre.x - x ? low : high;
}

static REAL from_q16(q16 value) {
    return (REAL)value / Q16_ONE;
}

void TEXTBOOK(load)(Scene *scene, const trundle_scene *from, Point *points) {
    const trundle_ground *ground = &from->ground;
    *scene = (Scene){.radius = from_q16(from->vehicle.radius),
                     .wheelbase = from_q16(from->vehicle.wheelbase)};
    if (ground->points) {
        for (uint32_t i = 0; i < ground->count; i++) {
            points[i] = (Point){from_q16(ground->points[i].x), from_q16(ground->points[i].y)};
        }
        scene->points = points;
        scene->point_count = ground->count;
        return;
    }
    for (uint32_t i = 0; i < ground->count && i < TRUNDLE_MAX_WAVES; i++) {
        const trundle_wave *wave = &ground->waves[i];
        scene->waves[scene->wave_count++] =
            (Wave){from_q16(wave->amplitude), from_q16(wave->wavenumber), from_q16(wave->phase)};
    }
}
