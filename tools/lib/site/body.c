/* Completing one vehicle or trailer: its defaults, underside, linkage and limits. */
#include "lib/base/array.h"
#include "lib/base/vector.h"
#include "lib/site/rig.h"

static q16 rounded(struct given_length length) {
    return length.given ? decimal_to_q16(length.metres) : 0;
}

static trundle_point rounded_point(struct given_point point) {
    return point.given ? (trundle_point){decimal_to_q16(point.x), decimal_to_q16(point.y)}
                       : (trundle_point){0, 0};
}

static q16 front_radius_of(const struct vehicle_sizes *sizes) {
    return rounded(sizes->front_radius.given ? sizes->front_radius : sizes->radius);
}

/* ---- The underside ---- */

/* Where x goes when the stretch from `fixed` to `old_end` is made to reach `new_end`. */
static q16 stretched(q16 x, q16 fixed, q16 old_end, q16 new_end) {
    return fixed + (q16)lround((double)(x - fixed) * (new_end - fixed) / (old_end - fixed));
}

/* Fits an outline to new lengths: its tail, belly and nose each stretch evenly. */
static bool stretch_outline(struct vehicle *vehicle, q16 old_wheelbase,
                            struct diagnostics *diagnostics) {
    const struct vehicle_sizes *sizes = &vehicle->sizes;
    trundle_point *points = vehicle->underside;
    q16 wheelbase = rounded(sizes->wheelbase);
    q16 old_tail = points[0].x;
    q16 old_nose = points[vehicle->underside_count - 1].x;
    q16 tail = sizes->rear_overhang.given ? -rounded(sizes->rear_overhang) : old_tail;
    q16 nose = wheelbase + (sizes->front_overhang.given ? rounded(sizes->front_overhang)
                                                        : old_nose - old_wheelbase);
    if ((tail != old_tail && old_tail >= 0) ||
        (nose - wheelbase != old_nose - old_wheelbase && old_nose <= old_wheelbase)) {
        return diag_fail(diagnostics, "the vehicle's outline has no overhang to stretch; edit its "
                                      "file");
    }
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        q16 x = points[i].x;
        if (x < 0) {
            points[i].x = stretched(x, 0, old_tail, tail);
        } else if (x <= old_wheelbase) {
            points[i].x = stretched(x, 0, old_wheelbase, wheelbase);
        } else {
            points[i].x = wheelbase + stretched(x - old_wheelbase, 0, old_nose - old_wheelbase,
                                                nose - wheelbase);
        }
    }
    return true;
}

/* One end of a straight underside, from the axle outwards. A ramp at angle a that touches the tyre
 * leaves the ground R tan(a / 2) past the axle. The body is nowhere below that ramp, and its tip is
 * on it, so the lowest that it can be is level until it meets the ramp. */
static uint32_t shape_end(q16 clearance, q16 overhang, q16 radius, struct given_angle angle,
                          trundle_point end[2]) {
    end[0] = (trundle_point){overhang, clearance};
    if (!angle.given) {
        return 1;
    }
    double foot = radius * tan(angle.radians / 2);
    double tip = fmin((overhang - foot) * tan(angle.radians), TRUNDLE_MAX_BODY_EXTENT);
    end[0].x = tip > clearance ? (q16)lround(foot + clearance / tan(angle.radians)) : 0;
    end[1] = (trundle_point){overhang, (q16)lround(tip)};
    return tip > 0 ? 2 : 0;
}

static bool make_straight(struct vehicle *vehicle, q16 tail, q16 nose,
                          struct diagnostics *diagnostics) {
    const struct vehicle_sizes *sizes = &vehicle->sizes;
    q16 clearance = rounded(sizes->clearance);
    q16 wheelbase = rounded(sizes->wheelbase);
    trundle_point rear[2];
    trundle_point front[2];
    uint32_t behind =
        shape_end(clearance, -tail, rounded(sizes->radius), sizes->departure_angle, rear);
    uint32_t ahead = shape_end(clearance, nose - wheelbase, front_radius_of(sizes),
                               sizes->approach_angle, front);
    if (!behind || !ahead) {
        return diag_fail(
            diagnostics, "%s: the %s angle needs a %s overhang that reaches past the tyre",
            vehicle->name, behind ? "approach" : "departure", behind ? "front" : "rear");
    }
    uint32_t count = 0;
    while (behind-- > 0) {
        vehicle->underside[count++] = (trundle_point){-rear[behind].x, rear[behind].y};
    }
    for (uint32_t i = 0; i < ahead; i++) {
        vehicle->underside[count++] = (trundle_point){wheelbase + front[i].x, front[i].y};
    }
    vehicle->underside_count = count;
    return true;
}

static bool shape_underside(struct vehicle *vehicle, q16 old_wheelbase,
                            struct diagnostics *diagnostics) {
    const struct vehicle_sizes *sizes = &vehicle->sizes;
    q16 tail = -rounded(sizes->rear_overhang);
    q16 nose = rounded(sizes->wheelbase) + rounded(sizes->front_overhang);
    if (vehicle->underside_count) {
        if (!stretch_outline(vehicle, old_wheelbase, diagnostics)) {
            return false;
        }
        tail = vehicle->underside[0].x;
        nose = vehicle->underside[vehicle->underside_count - 1].x;
    }
    if (sizes->clearance.given) {
        return make_straight(vehicle, tail, nose, diagnostics);
    }
    if (sizes->approach_angle.given || sizes->departure_angle.given) {
        return diag_fail(diagnostics,
                         "%s: an approach or departure angle needs a clearance; add 'clearance = "
                         "LENGTH', or give {clearance}",
                         vehicle->name);
    }
    if (!vehicle->underside_count && (sizes->front_overhang.given || sizes->rear_overhang.given)) {
        diag_note(diagnostics, "an overhang does nothing without an underside; give {clearance}");
    }
    return true;
}

/* Inches or millimetres with no unit make a giant that clears everything. */
static void doubt_units(const struct vehicle *vehicle, struct diagnostics *diagnostics) {
    const q16 highest_likely = Q16_INT(2);
    q16 lowest = vehicle->underside_count ? Q16_MAX : 0;
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        lowest = MIN(lowest, vehicle->underside[i].y);
    }
    q16 wheelbase = rounded(vehicle->sizes.wheelbase);
    if (lowest > highest_likely || lowest > wheelbase) {
        diag_warn(diagnostics,
                  "%s: a clearance of %g m on a wheelbase of %g m is unlikely; if you meant mm or "
                  "in, say so, as in 150mm",
                  vehicle->name, round(metres_of(lowest) * 1e3) / 1e3,
                  round(metres_of(wheelbase) * 1e3) / 1e3);
    }
}

/* ---- The linkage ---- */

static bool is_between(q16 x, q16 a, q16 b) {
    return (a < x && x < b) || (b < x && x < a);
}

static bool check_linkage(const struct vehicle *vehicle, struct diagnostics *diagnostics) {
    const struct vehicle_sizes *sizes = &vehicle->sizes;
    const bool has_rockers = sizes->suspension.index != SUSPENSION_BEAM;
    const bool has_bogies = sizes->suspension.index == SUSPENSION_ROCKER_BOGIE;
    const q16 wheelbase = rounded(sizes->wheelbase);
    const q16 tandem = rounded(sizes->tandem);
    const q16 middle = rounded(sizes->middle_axle);
    const q16 pivot = rounded_point(sizes->pivot).x;
    const q16 bogie = rounded_point(sizes->bogie).x;
    const struct possible_fault faults[] = {
        {!has_bogies &&
             (sizes->bogie.given || sizes->middle_axle.given || sizes->middle_track.given),
         "a bogie, middle axle or middle track needs the suspension 'rocker-bogie'"},
        {sizes->centre_of_mass.given && rounded_point(sizes->centre_of_mass).y == 0,
         "the centre of mass must be above the ground"},
        {!has_rockers && sizes->pivot.given,
         "a pivot needs the suspension 'rocker' or 'rocker-bogie'"},
        {has_rockers && tandem, "a tandem needs the suspension 'beam'"},
        {tandem && tandem < 2 * rounded(sizes->radius),
         "the wheels of the tandem overlap; it is the distance between its two axles"},
        {tandem / 2 >= wheelbase, "the tandem reaches past the front axle or the coupling, which "
                                  "are measured from its middle"},
        {has_rockers && !sizes->pivot.given,
         "rockers need a pivot; add 'pivot = X, HEIGHT', or give it as an option"},
        {has_rockers && !is_between(pivot, 0, wheelbase),
         "the rockers' pivot must lie between the rear and the front axle"},
        {has_bogies && !(sizes->bogie.given && sizes->middle_axle.given),
         "a rocker-bogie needs 'bogie = X, HEIGHT' and 'middle_axle = X'"},
        {has_bogies && middle >= wheelbase,
         "the middle axle must lie between the rear and the front axle"},
        {has_bogies && !is_between(bogie, 0, middle) && !is_between(bogie, middle, wheelbase),
         "the bogie's pivot must lie between the two wheels that it carries"},
        {has_bogies && !is_between(pivot, bogie, bogie < middle ? wheelbase : 0),
         "the rockers' pivot must lie between the bogie's pivot and the third wheel"},
    };
    return diag_rule_out(diagnostics, vehicle->name, faults, COUNT_OF(faults));
}

/* The outer front wheel is `ahead` of the line of centres, and half a track outside the middle. */
static bool steer_from_turning_radius(struct vehicle *vehicle, struct diagnostics *diagnostics) {
    struct vehicle_sizes *sizes = &vehicle->sizes;
    if (sizes->max_steer.given) {
        return diag_fail(diagnostics, "%s: give a limit of steering or a turning radius, not both",
                         vehicle->name);
    }
    const trundle_vehicle core = vehicle_rounded(vehicle);
    const double ahead = metres_of(core.wheelbase - trundle_turning_line(&core));
    const double half_track = metres_of(core.track) / 2;
    const double radius = decimal_to_double(sizes->turning_radius.metres);
    if (radius <= hypot(ahead, half_track)) {
        return diag_fail(diagnostics,
                         "%s: the turning radius is that of the outer front wheel, so it must be "
                         "more than %.3f m",
                         vehicle->name, hypot(ahead, half_track));
    }
    const double middle = sqrt(radius * radius - ahead * ahead) - half_track;
    sizes->max_steer = (struct given_angle){true, atan(ahead / middle)};
    return true;
}

/* ---- Completing ---- */

static const struct vehicle_sizes no_settings;

bool vehicle_complete(struct vehicle *vehicle, const char *file,
                      const struct vehicle_sizes *settings, struct diagnostics *diagnostics) {
    struct vehicle_sizes *sizes = &vehicle->sizes;
    q16 drawn_wheelbase = rounded(sizes->wheelbase.given ? sizes->wheelbase : settings->wheelbase);
    vehicle_sizes_override(sizes, settings);
    if (!sizes->track.given) {
        sizes->track.given = length_parse("1.2", &sizes->track.metres);
    }
    if (!sizes->tyre_width.given) {
        sizes->tyre_width = sizes->rear_section.given ? sizes->rear_section : sizes->front_section;
    }
    const char *missing = !sizes->radius.given      ? "radius"
                          : !sizes->wheelbase.given ? "wheelbase"
                                                    : NULL;
    if (missing) {
        return diag_fail_at(diagnostics, file, 0, "there is no %s; add '%s = LENGTH', or give --%s",
                            missing, missing, missing);
    }
    if (!check_linkage(vehicle, diagnostics) ||
        !shape_underside(vehicle, drawn_wheelbase, diagnostics) ||
        (sizes->turning_radius.given && !steer_from_turning_radius(vehicle, diagnostics))) {
        return false;
    }
    doubt_units(vehicle, diagnostics);
    return true;
}

/* A straight underside runs from the tail to the coupling, which stands in for a front axle. */
bool trailer_complete(struct vehicle *trailer, const char *file, struct diagnostics *diagnostics) {
    struct vehicle_sizes *sizes = &trailer->sizes;
    const q16 length = rounded_point(sizes->coupling).x;
    const struct possible_fault faults[] = {
        {!sizes->coupling.given || !sizes->radius.given,
         "a trailer needs 'radius = LENGTH' and 'coupling = X, HEIGHT'"},
        {sizes->wheelbase.given || sizes->front_radius.given || sizes->approach_angle.given ||
             sizes->max_steer.given || sizes->turning_radius.given || sizes->steering.given,
         "a trailer has one axle, so no wheelbase, front radius, approach angle or steering"},
        {sizes->suspension.index != SUSPENSION_BEAM || sizes->centre_of_mass.given,
         "a trailer may have a tandem, but no rockers or centre of mass"},
        {length < TRUNDLE_MIN_WHEELBASE || length > TRUNDLE_MAX_WHEELBASE,
         "the coupling must be from 0.01 to 500 m ahead of the trailer's axle"},
        {decimal_to_double(sizes->coupling.y) > 80,
         "the coupling must be within 80 m of the ground; if it is in mm, say so"},
    };
    sizes->wheelbase = (struct given_length){.given = true, .metres = sizes->coupling.x};
    return diag_rule_out(diagnostics, file, faults, COUNT_OF(faults)) &&
           vehicle_complete(trailer, file, &no_settings, diagnostics);
}

bool body_load(struct vehicle *body, struct source *source, struct diagnostics *diagnostics) {
    if (!vehicle_read(source, body, diagnostics)) {
        return false;
    }
    return body->sizes.coupling.given
               ? trailer_complete(body, source->name, diagnostics)
               : vehicle_complete(body, source->name, &no_settings, diagnostics);
}

/* ---- Limits ---- */

static struct limit limit_of(struct given_angle angle, double usual_degrees) {
    return angle.given ? (struct limit){angle.radians, false}
                       : (struct limit){usual_degrees * M_PI / 180, isfinite(usual_degrees)};
}

struct limits body_limits(const struct vehicle *body) {
    const struct vehicle_sizes *sizes = &body->sizes;
    const bool is_towed = sizes->coupling.given;
    const bool has_lock = !is_towed && sizes->steering.index == TRUNDLE_STEER_FRONT;
    const bool can_twist = !is_towed && sizes->suspension.index == SUSPENSION_BEAM;
    const bool has_rockers = sizes->suspension.index != SUSPENSION_BEAM;
    const bool has_bogies = sizes->bogie.given || rounded(sizes->tandem);
    const q16 step = rounded(sizes->max_step);
    return (struct limits){
        .steer = limit_of(sizes->max_steer, has_lock ? 45 : (double)INFINITY),
        .tilt = limit_of(sizes->max_tilt, 30),
        .twist = limit_of(sizes->max_twist, can_twist ? 30 : (double)INFINITY),
        .rocker = limit_of(sizes->max_rocker, has_rockers ? 30 : (double)INFINITY),
        .bogie = limit_of(sizes->max_bogie, has_bogies ? 30 : (double)INFINITY),
        .step = !sizes->max_step.given     ? (double)NAN
                : step == TRUNDLE_NO_LIMIT ? (double)INFINITY
                                           : metres_of(step),
    };
}

/* ---- For the core, where 0 means a default ---- */

static q16 rounded_limit(struct limit limit) {
    return isfinite(limit.radians) ? MAX(1, (q16)lround(limit.radians * Q16_ONE)) : 0;
}

static const trundle_suspension *suspension_of(const struct vehicle_sizes *sizes) {
    switch (sizes->suspension.index) {
    case SUSPENSION_ROCKER:
        return &trundle_rocker;
    case SUSPENSION_ROCKER_BOGIE:
        return &trundle_rocker_bogie;
    default:
        return rounded(sizes->tandem) ? &trundle_tandem : NULL;
    }
}

trundle_vehicle vehicle_rounded(const struct vehicle *vehicle) {
    const struct vehicle_sizes *sizes = &vehicle->sizes;
    const struct limits limits = body_limits(vehicle);
    q16 front = front_radius_of(sizes);
    return (trundle_vehicle){
        .radius = rounded(sizes->radius),
        .wheelbase = rounded(sizes->wheelbase),
        .track = rounded(sizes->track),
        .underside = vehicle->underside_count ? vehicle->underside : NULL,
        .underside_count = vehicle->underside_count,
        .front_radius = front == rounded(sizes->radius) ? 0
                        : front                         ? front
                                                        : TRUNDLE_KNIFE_EDGE,
        .width = rounded(sizes->width),
        .hitch = rounded_point(sizes->hitch),
        .tyre = rounded(sizes->tyre_width) ? &trundle_wide_tyre : NULL,
        .tyre_width = rounded(sizes->tyre_width),
        .suspension = suspension_of(sizes),
        .tandem = rounded(sizes->tandem),
        .pivot = rounded_point(sizes->pivot),
        .bogie = rounded_point(sizes->bogie),
        .middle_axle = rounded(sizes->middle_axle),
        .middle_track = rounded(sizes->middle_track),
        .steering = sizes->steering.index,
        .centre_of_mass = rounded_point(sizes->centre_of_mass),
        .max_step = sizes->max_step.given ? MAX(1, rounded(sizes->max_step)) : 0,
        .max_tilt = rounded_limit(limits.tilt),
        .max_twist = rounded_limit(limits.twist),
        .max_rocker = rounded_limit(limits.rocker),
        .max_bogie = rounded_limit(limits.bogie),
    };
}

trundle_trailer trailer_rounded(const struct vehicle *trailer) {
    trundle_vehicle body = vehicle_rounded(trailer);
    return (trundle_trailer){
        .radius = body.radius,
        .track = body.track,
        .underside = body.underside,
        .underside_count = body.underside_count,
        .width = body.width,
        .coupling = rounded_point(trailer->sizes.coupling),
        .hitch = body.hitch,
        .tyre = body.tyre,
        .tyre_width = body.tyre_width,
        .suspension = body.suspension,
        .tandem = body.tandem,
        .max_step = body.max_step,
        .max_tilt = body.max_tilt,
        .max_bogie = body.max_bogie,
    };
}

static trundle_q48 further(trundle_q48 reach, trundle_point point) {
    return MAX(reach, llabs(point.x) + point.y);
}

trundle_q48 rig_reach(const struct rig *rig) {
    trundle_q48 total = 0;
    for (uint32_t i = 0; i <= rig->trailer_count; i++) {
        const struct vehicle *body = i ? &rig->trailers[i - 1] : &rig->vehicle;
        const struct vehicle_sizes *sizes = &body->sizes;
        trundle_q48 reach = further(rounded(sizes->wheelbase), rounded_point(sizes->hitch));
        for (uint32_t j = 0; j < body->underside_count; j++) {
            reach = further(reach, body->underside[j]);
        }
        total += reach + (i ? further(0, rounded_point(sizes->coupling)) : 0) +
                 rounded(sizes->height) + rounded(sizes->tandem) +
                 2 * (rounded(sizes->radius) + front_radius_of(sizes));
    }
    return total;
}
