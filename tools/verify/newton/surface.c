/* Each wheel asks a lift E of the origin, and all must ask the same. For a touch at P with normal
 * n, E changes with the pitch at A = -n . (right x P), and with its axle's roll at B = -n . (spine
 * x P). Newton's method rolls each axle until its wheels agree, and pitches until the axles do. */
#include "verify/newton/surface.h"

#include <math.h>

enum { LEFT, RIGHT };
enum { QUICK_ROUNDS = 5, NEWTON_ROUNDS = 10 };

struct float_axle {
    float roll;
    struct newton_disc discs[2];
};

struct float_chassis {
    const struct newton_surface *surface;
    struct float_vector3 origin; /* at y = 0 */
    struct float_vector3 heading, right, spine;
    float pitch, height;
    struct float_axle axles[2];
};

/* What an axle would do if it rolled until its wheels agreed. */
struct float_balance {
    float roll_step, coupling, lift, rate;
};

/* Within 0.001 rad, for t up to 1. */
static float rough_arctangent(float t) {
    const float square = t * t;
    return t * (0.9954F - square * (0.2887F - 0.0793F * square));
}

static float start_disc(const struct newton_surface *surface, struct newton_disc *disc, float x,
                        float z) {
    *disc = (struct newton_disc){.map = &surface->map, .radius = surface->radius};
    const float ground = newton_disc_start(disc, x, z);
    const struct newton_slope g = disc->touch.slope;
    return ground + 0.5F * disc->radius * (g.x * g.x + g.z * g.z);
}

/* Takes the ground to be a plane through the heights under the wheels. */
static void guess(struct float_chassis *chassis) {
    const struct newton_surface *surface = chassis->surface;
    const float aside_x = surface->half_track * chassis->right.x;
    const float aside_z = surface->half_track * chassis->right.z;
    struct float_vector3 middle = chassis->origin;
    float sums[2];
    float differences[2];
    for (int i = 0; i < 2; i++) {
        struct newton_disc *discs = chassis->axles[i].discs;
        if (i == 1) {
            middle = float_advance(middle, surface->wheelbase, chassis->heading);
        }
        float left = start_disc(surface, &discs[LEFT], middle.x - aside_x, middle.z - aside_z);
        float right = start_disc(surface, &discs[RIGHT], middle.x + aside_x, middle.z + aside_z);
        sums[i] = left + right;
        differences[i] = left - right;
    }
    const float t = (sums[1] - sums[0]) / (2 * surface->wheelbase);
    const float scale = (0.5F - 0.1875F * t * t) / surface->half_track;
    chassis->pitch = rough_arctangent(t);
    for (int i = 0; i < 2; i++) {
        chassis->axles[i].roll = rough_arctangent(differences[i] * scale);
    }
}

static void move(struct float_chassis *chassis) {
    const struct newton_surface *surface = chassis->surface;
    const struct float_vector3 h = chassis->heading;
    const float cosine_p = cosf(chassis->pitch);
    const float sine_p = sinf(chassis->pitch);
    const struct float_vector3 level_up = {-sine_p * h.x, cosine_p, -sine_p * h.z};
    const struct float_vector3 level_right = chassis->right;
    chassis->spine = (struct float_vector3){cosine_p * h.x, sine_p, cosine_p * h.z};
    for (int i = 0; i < 2; i++) {
        struct float_axle *axle = &chassis->axles[i];
        const float c = cosf(axle->roll);
        const float s = sinf(axle->roll);
        const struct float_vector3 up = {level_up.x * c + level_right.x * s, level_up.y * c,
                                         level_up.z * c + level_right.z * s};
        const struct float_vector3 right = {level_right.x * c - level_up.x * s, -level_up.y * s,
                                            level_right.z * c - level_up.z * s};
        const struct float_vector3 middle =
            i == 0 ? chassis->origin
                   : float_advance(chassis->origin, surface->wheelbase, chassis->spine);
        axle->discs[LEFT].centre = float_advance(middle, -surface->half_track, right);
        axle->discs[RIGHT].centre = float_advance(middle, surface->half_track, right);
        for (int side = LEFT; side <= RIGHT; side++) {
            axle->discs[side].forward = chassis->spine;
            axle->discs[side].up = up;
            newton_disc_follow(&axle->discs[side]);
        }
    }
}

/* Whether one height of the origin suits every wheel. If so, it moves there. */
static bool wheels_agree(struct float_chassis *chassis) {
    float least = chassis->axles[0].discs[LEFT].touch.lift;
    float most = least;
    for (int i = 1; i < 4; i++) {
        const float lift = chassis->axles[i / 2].discs[i % 2].touch.lift;
        least = lift < least ? lift : least;
        most = lift > most ? lift : most;
        if (most - least > chassis->surface->tolerance) {
            return false;
        }
    }
    chassis->height = 0.5F * (least + most);
    return true;
}

/* A and B. */
static void find_rates(const struct float_chassis *chassis, const struct newton_touch *touch,
                       float *pitch, float *roll) {
    const struct float_vector3 h = chassis->heading;
    const struct float_vector3 s = chassis->spine;
    const struct newton_slope g = touch->slope;
    const float x = touch->point.x - chassis->origin.x;
    const float y = touch->point.y;
    const float z = touch->point.z - chassis->origin.z;
    *pitch = -(x * h.x + z * h.z) - y * (h.x * g.x + h.z * g.z);
    *roll = (z * s.y - y * s.z) * g.x - (x * s.z - z * s.x) + (y * s.x - x * s.y) * g.z;
}

static struct float_balance balance_of(const struct float_chassis *chassis,
                                       const struct float_axle *axle) {
    float a[2];
    float b[2];
    for (int side = LEFT; side <= RIGHT; side++) {
        find_rates(chassis, &axle->discs[side].touch, &a[side], &b[side]);
    }
    const float lift = axle->discs[LEFT].touch.lift;
    const float per_roll = 1 / (b[LEFT] - b[RIGHT]);
    const float roll_step = (axle->discs[RIGHT].touch.lift - lift) * per_roll;
    const float coupling = (a[RIGHT] - a[LEFT]) * per_roll;
    return (struct float_balance){roll_step, coupling, lift + b[LEFT] * roll_step,
                                  a[LEFT] + b[LEFT] * coupling};
}

static bool settle(struct float_chassis *chassis) {
    for (int round = 1; round <= NEWTON_ROUNDS; round++) {
        move(chassis);
        bool do_agree = wheels_agree(chassis);
        if (do_agree || round > QUICK_ROUNDS) {
            bool has_changed = false;
            for (int i = 0; i < 4; i++) {
                has_changed |= newton_disc_search(&chassis->axles[i / 2].discs[i % 2]);
            }
            if (has_changed ? wheels_agree(chassis) : do_agree) {
                return true;
            }
        }
        const struct float_balance ends[2] = {balance_of(chassis, &chassis->axles[0]),
                                              balance_of(chassis, &chassis->axles[1])};
        const float step = (ends[0].lift - ends[1].lift) / (ends[1].rate - ends[0].rate);
        chassis->pitch += step;
        for (int i = 0; i < 2; i++) {
            chassis->axles[i].roll += ends[i].roll_step + ends[i].coupling * step;
        }
    }
    return false;
}

static struct float_vector3 to_world(const struct float_chassis *chassis,
                                     struct float_vector3 point) {
    const struct newton_surface *surface = chassis->surface;
    return (struct float_vector3){surface->x + point.x * surface->spacing,
                                  (point.y + chassis->height) * surface->spacing,
                                  surface->z + point.z * surface->spacing};
}

bool newton_surface_place(const struct newton_surface *surface, float x, float z, float heading,
                          struct newton_stance *stance) {
    const float cosine = cosf(heading);
    const float sine = sinf(heading);
    struct float_chassis chassis;
    chassis.surface = surface;
    chassis.origin = (struct float_vector3){(x - surface->x) * surface->cells_a_metre, 0,
                                            (z - surface->z) * surface->cells_a_metre};
    chassis.heading = (struct float_vector3){cosine, 0, -sine};
    chassis.right = (struct float_vector3){sine, 0, cosine};
    guess(&chassis);
    if (!settle(&chassis)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        const struct newton_disc *disc = &chassis.axles[i / 2].discs[i % 2];
        if (disc->is_off) {
            return false;
        }
        stance->centres[i] = to_world(&chassis, disc->centre);
        stance->contacts[i] = to_world(&chassis, disc->touch.point);
    }
    return true;
}

void newton_surface_load(struct newton_surface *surface, const trundle_height_map *map,
                         const trundle_vehicle *vehicle, float *heights) {
    const float spacing = (float)map->spacing * 0x1p-32F;
    const float cells_an_lsb = 0x1p-16F / spacing;
    const q16 *given = map->heights.values;
    for (uint32_t i = 0; i < map->columns * map->rows; i++) {
        heights[i] = (float)given[i] * cells_an_lsb;
    }
    *surface = (struct newton_surface){.map = {heights, (int32_t)map->columns, (int32_t)map->rows},
                                       .x = (float)map->x * 0x1p-32F,
                                       .z = (float)map->z * 0x1p-32F,
                                       .spacing = spacing,
                                       .cells_a_metre = 1 / spacing,
                                       .radius = (float)vehicle->radius * cells_an_lsb,
                                       .wheelbase = (float)vehicle->wheelbase * cells_an_lsb,
                                       .half_track = (float)vehicle->track * cells_an_lsb / 2,
                                       .tolerance = 2 * cells_an_lsb};
}
