/* A wheel that touches f at c has its centre at (c - R s / n, f + R / n), where s = f'(c) and
 * n = sqrt(1 + s^2). As c moves, that centre moves along (1, s) at the rate 1 - R f'' / n^3.
 * Both searches are Newton's method on that, inside a bracket. Their error is that of float. */
#include "verify/newton/newton.h"

#include <float.h>

#define SETTLED 4e-6F      /* m, a quarter of an LSB: a step so short is not taken */
#define LEAST_STEP 0.0625F /* of a feature, when marching */
enum { MOST_ROUNDS = 40 };

struct rolling_wheel {
    struct textbook_float_wheel wheel;
    float slope, rate;
};

struct newton_bracket {
    float low, high;
};

struct newton_sample newton_sample_waves(const struct newton_scene *scene, float x) {
    struct newton_sample sum = {0, 0, 0};
    for (uint32_t i = 0; i < scene->given.wave_count; i++) {
        const struct textbook_float_wave *wave = &scene->given.waves[i];
        float angle = wave->wavenumber * x + wave->phase;
        float height = wave->amplitude * sinf(angle);
        sum.height += height;
        sum.slope += wave->amplitude * wave->wavenumber * cosf(angle);
        sum.bend -= height * wave->wavenumber * wave->wavenumber;
    }
    return sum;
}

static struct rolling_wheel touch(const struct newton_scene *scene, float radius, float contact) {
    struct newton_sample ground = newton_sample_waves(scene, contact);
    float n_squared = 1 + ground.slope * ground.slope;
    float rise = radius / sqrtf(n_squared);
    return (struct rolling_wheel){
        {{contact - ground.slope * rise, ground.height + rise}, {contact, ground.height}},
        ground.slope,
        1 - rise * ground.bend / n_squared};
}

struct textbook_float_wheel newton_waves_touch(const struct newton_scene *scene, float x) {
    return touch(scene, scene->given.radius, x).wheel;
}

/* Takes Newton's step from *at, or halves the bracket if that would leave it. False once settled.
 */
static bool step_within(struct newton_bracket *bracket, float *at, float miss, float derivative) {
    *(miss < 0 ? &bracket->low : &bracket->high) = *at;
    float next = *at - miss / derivative;
    float least = SETTLED + FLT_EPSILON * fabsf(*at);
    if (fabsf(next - *at) < least || bracket->high - bracket->low < least) {
        return false;
    }
    *at = next > bracket->low && next < bracket->high ? next : (bracket->low + bracket->high) / 2;
    return true;
}

/* The wheel with its centre at x whose contact is in the bracket. */
static struct rolling_wheel settle(const struct newton_scene *scene, float radius, float x,
                                   struct newton_bracket bracket) {
    float contact = (bracket.low + bracket.high) / 2;
    struct rolling_wheel found;
    int round = 0;
    do {
        found = touch(scene, radius, contact);
    } while (++round < MOST_ROUNDS &&
             step_within(&bracket, &contact, found.wheel.centre.x - x, found.rate));
    found.wheel.centre.y += found.slope * (x - found.wheel.centre.x);
    found.wheel.centre.x = x;
    return found;
}

static bool fits_every_trough(const struct newton_scene *scene, float radius) {
    return radius * scene->most_bend < 1;
}

/* Where troughs are tighter than the wheel, several contacts may do, and the highest wheel wins. */
static struct rolling_wheel rest(const struct newton_scene *scene, float radius, float x) {
    if (fits_every_trough(scene, radius)) {
        return settle(scene, radius, x, (struct newton_bracket){x - radius, x + radius});
    }
    struct rolling_wheel best = {.wheel.centre = {x, -INFINITY}};
    int32_t parts = (int32_t)ceilf(4 * radius / scene->feature);
    struct newton_bracket part = {.high = x - radius};
    bool was_behind = true;
    for (int32_t i = 1; i <= parts; i++) {
        part =
            (struct newton_bracket){part.high, x + radius * (float)(2 * i - parts) / (float)parts};
        bool is_behind = i < parts && touch(scene, radius, part.high).wheel.centre.x < x;
        if (was_behind && !is_behind) {
            struct rolling_wheel found = settle(scene, radius, x, part);
            best = found.wheel.centre.y > best.wheel.centre.y ? found : best;
        }
        was_behind = is_behind;
    }
    return best;
}

struct textbook_float_wheel newton_waves_rest(const struct newton_scene *scene, float radius,
                                              float x) {
    return rest(scene, radius, x).wheel;
}

/* Makes this the pose's front wheel. Gives its distance from the rear less the wheelbase, and how
 * fast that grows with its centre's x. */
static float try_front(const struct newton_scene *scene, const struct rolling_wheel *front,
                       struct textbook_float_pose *pose, float *growth) {
    float dx = front->wheel.centre.x - pose->rear.centre.x;
    float dy = front->wheel.centre.y - pose->rear.centre.y;
    float distance = sqrtf(dx * dx + dy * dy);
    pose->front = front->wheel;
    *growth = (dx + dy * front->slope) / distance;
    newton_count_round(scene, pose, distance - scene->given.wheelbase);
    return distance - scene->given.wheelbase;
}

/* With slopes up to 1 there is one root, and the contact leads straight to it. */
static void reach_by_contact(const struct newton_scene *scene, struct textbook_float_pose *pose) {
    float radius = scene->given.radius;
    float contact = pose->rear.centre.x + scene->given.wheelbase;
    struct newton_bracket bracket = {pose->rear.contact.x, contact + radius + SETTLED};
    for (bool moved = true; moved && pose->rounds < MOST_ROUNDS;) {
        struct rolling_wheel front = touch(scene, radius, contact);
        float growth;
        float excess = try_front(scene, &front, pose, &growth);
        moved = step_within(&bracket, &contact, excess, growth * front.rate);
    }
}

/* Marches in steps too short to leave the circle and come back, and then closes in. */
static bool reach_by_marching(const struct newton_scene *scene, struct textbook_float_pose *pose) {
    float radius = scene->given.front_radius;
    float x = pose->rear.centre.x;
    struct rolling_wheel front = rest(scene, radius, x);
    float growth;
    float excess = try_front(scene, &front, pose, &growth);
    if (excess >= 0) {
        return false;
    }
    /* The path is within most_height of a level, so it cannot leave the circle before this. */
    float depth = scene->most_height + fabsf(radius - pose->rear.centre.y);
    float length = scene->given.wheelbase;
    float first = x + sqrtf(float_greater(0, (length - depth) * (length + depth)));
    float stretch = sqrtf(1 + scene->most_slope * scene->most_slope);
    struct newton_bracket bracket = {x, x};
    while (excess < 0) {
        float step = float_greater(-excess / stretch, scene->feature * LEAST_STEP);
        bracket.low = x;
        bracket.high = x = float_greater(float_greater(x + step, first), nextafterf(x, INFINITY));
        front = rest(scene, radius, x);
        excess = try_front(scene, &front, pose, &growth);
    }
    for (int round = 0; round < MOST_ROUNDS && step_within(&bracket, &x, excess, growth); round++) {
        front = rest(scene, radius, x);
        excess = try_front(scene, &front, pose, &growth);
    }
    return true;
}

bool newton_waves_reach(const struct newton_scene *scene, struct textbook_float_pose *pose) {
    float radius = scene->given.radius;
    if (scene->most_slope > 1 || scene->given.front_radius != radius ||
        !fits_every_trough(scene, radius)) {
        return reach_by_marching(scene, pose);
    }
    reach_by_contact(scene, pose);
    return true;
}

#define FEATURE_ANGLE 0.5F /* rad */

void newton_load(struct newton_scene *scene, const trundle_scene *from,
                 struct float_vector *points) {
    *scene = (struct newton_scene){.most_height = 0};
    textbook_float_load(&scene->given, from, points);
    scene->feature = scene->given.wheelbase;
    for (uint32_t i = 0; i < scene->given.wave_count; i++) {
        float amplitude = fabsf(scene->given.waves[i].amplitude);
        float wavenumber = fabsf(scene->given.waves[i].wavenumber);
        scene->most_height += amplitude;
        scene->most_slope += amplitude * wavenumber;
        scene->most_bend += amplitude * wavenumber * wavenumber;
        if (scene->feature * wavenumber > FEATURE_ANGLE) {
            scene->feature = FEATURE_ANGLE / wavenumber;
        }
    }
}
