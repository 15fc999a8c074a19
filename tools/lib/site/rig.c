#include "lib/site/rig.h"

#include "lib/base/text.h"
#include "lib/base/vector.h"
#include "lib/read/builtin.h"

#include <stdlib.h>
#include <string.h>

static q16 rounded(struct given_length length) {
    return decimal_to_q16(length.metres);
}

static trundle_point rounded_point(struct given_point point) {
    return (trundle_point){decimal_to_q16(point.x), decimal_to_q16(point.y)};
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
        lowest = vehicle->underside[i].y < lowest ? vehicle->underside[i].y : lowest;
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

/* ---- Bodies ---- */

static const struct vehicle_sizes no_settings;

static bool read_named(const char *name, struct vehicle *vehicle, struct diagnostics *diagnostics) {
    struct source source;
    if (!source_open_named(&source, &builtin_vehicles, name, diagnostics)) {
        return false;
    }
    bool read = vehicle_read(&source, vehicle, diagnostics);
    source_close(&source);
    return read;
}

static void default_to(struct given_length *length, const char *text) {
    if (!length->given) {
        length->given = length_parse(text, &length->metres);
    }
}

static bool complete_vehicle(struct vehicle *vehicle, const char *file,
                             const struct vehicle_sizes *settings,
                             struct diagnostics *diagnostics) {
    struct vehicle_sizes *sizes = &vehicle->sizes;
    q16 drawn_wheelbase = rounded(sizes->wheelbase.given ? sizes->wheelbase : settings->wheelbase);
    vehicle_sizes_override(sizes, settings);
    default_to(&sizes->track, "1.2");
    if (!sizes->radius.given) {
        return diag_fail_at(diagnostics, file, 0,
                            "there is no radius; add 'radius = LENGTH', or give {radius}");
    }
    if (!sizes->wheelbase.given) {
        return diag_fail_at(diagnostics, file, 0,
                            "there is no wheelbase; add 'wheelbase = LENGTH', or give {wheelbase}");
    }
    if (!shape_underside(vehicle, drawn_wheelbase, diagnostics)) {
        return false;
    }
    doubt_units(vehicle, diagnostics);
    return true;
}

/* A straight underside runs from the tail to the coupling, which stands in for a front axle. */
static bool complete_trailer(struct vehicle *trailer, const char *file,
                             struct diagnostics *diagnostics) {
    struct vehicle_sizes *sizes = &trailer->sizes;
    if (!sizes->coupling.given || !sizes->radius.given) {
        return diag_fail_at(diagnostics, file, 0,
                            "a trailer needs 'radius = LENGTH' and 'coupling = X, HEIGHT'");
    }
    if (sizes->wheelbase.given || sizes->front_radius.given || sizes->approach_angle.given ||
        sizes->max_steer.given) {
        return diag_fail_at(diagnostics, file, 0,
                            "a trailer has one axle, so no wheelbase, front radius, approach angle "
                            "or steering");
    }
    q16 x = decimal_to_q16(sizes->coupling.x);
    if (x < TRUNDLE_MIN_WHEELBASE || x > TRUNDLE_MAX_WHEELBASE) {
        return diag_fail_at(diagnostics, file, 0,
                            "the coupling must be from 0.01 to 500 m ahead of the trailer's axle");
    }
    if (decimal_to_double(sizes->coupling.y) > 80) {
        return diag_fail_at(
            diagnostics, file, 0,
            "the coupling must be within 80 m of the ground; if it is in mm, say so");
    }
    sizes->wheelbase = (struct given_length){.given = true, .metres = sizes->coupling.x};
    return complete_vehicle(trailer, file, &no_settings, diagnostics);
}

bool body_load(struct vehicle *body, struct source *source, struct diagnostics *diagnostics) {
    if (!vehicle_read(source, body, diagnostics)) {
        return false;
    }
    return body->sizes.coupling.given
               ? complete_trailer(body, source->name, diagnostics)
               : complete_vehicle(body, source->name, &no_settings, diagnostics);
}

/* ---- The whole ---- */

/* The vehicle that a trailer's file names: a built-in, or a file beside that one. */
static bool read_tower(const char *trailer_file, const struct vehicle *trailer,
                       struct vehicle *vehicle, struct diagnostics *diagnostics) {
    const char *name = trailer->towed_by;
    const char *slash = strrchr(trailer_file, '/');
    bool is_beside = slash && *name != '/' && !builtin_named(&builtin_vehicles, name);
    char path[4096];
    snprintf(path, sizeof path, "%.*s%s", is_beside ? (int)(slash - trailer_file) + 1 : 0,
             trailer_file, name);
    if (!read_named(path, vehicle, diagnostics)) {
        return false;
    }
    return !vehicle->sizes.coupling.given ||
           diag_fail_at(diagnostics, trailer_file, 0, "it is towed by '%s', which is a trailer too",
                        name);
}

static bool add_trailer(struct rig *rig, const char *name, bool is_read,
                        struct diagnostics *diagnostics) {
    if (rig->trailer_count == TRUNDLE_MAX_TRAILERS) {
        return diag_fail(diagnostics, "a vehicle tows at most %d trailers", TRUNDLE_MAX_TRAILERS);
    }
    struct vehicle *trailer = &rig->trailers[rig->trailer_count++];
    return (is_read || read_named(name, trailer, diagnostics)) &&
           complete_trailer(trailer, name, diagnostics);
}

static bool read_bodies(struct rig *rig, const struct rig_request *request,
                        struct diagnostics *diagnostics) {
    struct vehicle *vehicle = &rig->vehicle;
    if (request->name && !read_named(request->name, vehicle, diagnostics)) {
        return false;
    }
    bool names_a_trailer = request->name && vehicle->sizes.coupling.given;
    if (names_a_trailer && !*vehicle->towed_by) {
        return diag_fail_at(diagnostics, request->name, 0,
                            "this is a trailer; give it as {trailer}, or add 'towed_by = VEHICLE'");
    }
    if (names_a_trailer) {
        rig->trailers[0] = *vehicle;
    }
    bool read = !names_a_trailer || add_trailer(rig, request->name, true, diagnostics);
    for (uint32_t i = 0; read && i < request->trailer_count; i++) {
        read = add_trailer(rig, request->trailers[i], false, diagnostics);
    }
    if (!read || (request->name && !names_a_trailer)) {
        return read;
    }
    bool is_custom = request->sizes.radius.given || request->sizes.wheelbase.given;
    if (names_a_trailer || (request->trailer_count && *rig->trailers[0].towed_by && !is_custom)) {
        return read_tower(names_a_trailer ? request->name : request->trailers[0], &rig->trailers[0],
                          vehicle, diagnostics);
    }
    snprintf(vehicle->name, sizeof vehicle->name, "%s", is_custom ? "custom" : "classic");
    default_to(&vehicle->sizes.radius, "0.5");
    default_to(&vehicle->sizes.wheelbase, "2");
    return true;
}

bool rig_load(struct rig *rig, const struct rig_request *request, struct diagnostics *diagnostics) {
    memset(rig, 0, sizeof *rig);
    if (!read_bodies(rig, request, diagnostics) ||
        !complete_vehicle(&rig->vehicle, request->name, &request->sizes, diagnostics)) {
        return false;
    }
    for (uint32_t i = 0; i <= rig->trailer_count; i++) {
        const struct vehicle *body = i ? &rig->trailers[i - 1] : &rig->vehicle;
        if (i < rig->trailer_count && !body->sizes.hitch.given) {
            return i ? diag_fail(diagnostics,
                                 "%s has no hitch for the next trailer; add 'hitch = "
                                 "X, HEIGHT' to its file",
                                 body->name)
                     : diag_fail(diagnostics,
                                 "%s has no hitch for a trailer; give one, as in "
                                 "{hitch} -1.1,0.45",
                                 body->name);
        }
        text_append(rig->name, sizeof rig->name, "%s%s",
                    i > 1 ? " and "
                    : i   ? " with "
                          : "",
                    body->name);
        if (*body->caveat && !strstr(rig->caveat, body->caveat)) {
            text_append(rig->caveat, sizeof rig->caveat, "%s%s", *rig->caveat ? " " : "",
                        body->caveat);
        }
    }
    return true;
}

trundle_vehicle vehicle_rounded(const struct vehicle *vehicle) {
    const struct vehicle_sizes *sizes = &vehicle->sizes;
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
    };
}

static trundle_q48 further(trundle_q48 reach, trundle_point point) {
    trundle_q48 extent = llabs(point.x) + point.y;
    return extent > reach ? extent : reach;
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
                 rounded(sizes->height) + 2 * (rounded(sizes->radius) + front_radius_of(sizes));
    }
    return total;
}
