#include "common/vehicle.h"

#include "common/builtin.h"
#include "lib/options/message.h"

#include <math.h>
#include <string.h>

static const struct range {
    const char *name;
    q16 least, most;
} ranges[] = {
    {"radius", 0, TRUNDLE_MAX_RADIUS},
    {"wheelbase", TRUNDLE_MIN_WHEELBASE, TRUNDLE_MAX_WHEELBASE},
    {"track", 0, TRUNDLE_MAX_TRACK},
    {"clearance", 0, TRUNDLE_MAX_BODY_EXTENT},
    {"front-overhang", 0, TRUNDLE_MAX_BODY_EXTENT - TRUNDLE_MAX_WHEELBASE},
    {"rear-overhang", 0, TRUNDLE_MAX_BODY_EXTENT - TRUNDLE_MAX_WHEELBASE},
};

bool vehicle_check_length(const char *where, size_t line, const char *name, struct decimal metres) {
    q16 value = decimal_to_q16(metres);
    for (const struct range *range = ranges; range < ranges + COUNT_OF(ranges); range++) {
        if (strcmp(name, range->name) == 0 && (value < range->least || value > range->most)) {
            return fail_at(where, line, "the %s must be from %.2g to %g m, not %s m", name,
                           (double)range->least / Q16_ONE, (double)range->most / Q16_ONE,
                           decimal_text(metres).text);
        }
    }
    return true;
}

static q16 rounded(struct given_length length) {
    return decimal_to_q16(length.metres);
}

static bool override(const char *option, struct given_length *length, struct given_length with) {
    if (with.given) {
        *length = with;
    }
    return !with.given || vehicle_check_length(option, 0, option + strlen("--"), with.metres);
}

/* Where x goes when the stretch from `fixed` to `old_end` is made to reach `new_end`. */
static q16 stretched(q16 x, q16 fixed, q16 old_end, q16 new_end) {
    return fixed + (q16)lround((double)(x - fixed) * (new_end - fixed) / (old_end - fixed));
}

/* Fits an outline to new lengths: its tail, belly and nose each stretch evenly. */
static bool stretch_outline(struct vehicle *vehicle, q16 old_wheelbase) {
    trundle_point *points = vehicle->underside;
    q16 wheelbase = rounded(vehicle->wheelbase);
    q16 old_tail = points[0].x;
    q16 old_nose = points[vehicle->underside_count - 1].x;
    q16 tail = vehicle->rear_overhang.given ? -rounded(vehicle->rear_overhang) : old_tail;
    q16 nose = wheelbase + (vehicle->front_overhang.given ? rounded(vehicle->front_overhang)
                                                          : old_nose - old_wheelbase);
    if ((tail != old_tail && old_tail >= 0) ||
        (nose - wheelbase != old_nose - old_wheelbase && old_nose <= old_wheelbase)) {
        return fail("the vehicle's outline has no overhang to stretch; edit its file, or replace "
                    "it with --clearance");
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

static bool shape_underside(struct vehicle *vehicle, q16 old_wheelbase) {
    q16 tail = -rounded(vehicle->rear_overhang);
    q16 nose = rounded(vehicle->wheelbase) + rounded(vehicle->front_overhang);
    if (vehicle->underside_count) {
        if (!stretch_outline(vehicle, old_wheelbase)) {
            return false;
        }
        tail = vehicle->underside[0].x;
        nose = vehicle->underside[vehicle->underside_count - 1].x;
    }
    if (vehicle->clearance.given) {
        vehicle->underside[0] = (trundle_point){tail, rounded(vehicle->clearance)};
        vehicle->underside[1] = (trundle_point){nose, rounded(vehicle->clearance)};
        vehicle->underside_count = 2;
    }
    if (!vehicle->underside_count &&
        (vehicle->front_overhang.given || vehicle->rear_overhang.given)) {
        note("an overhang does nothing without an underside; give --clearance");
    }
    return true;
}

static bool read_named(const char *name, struct vehicle *vehicle) {
    struct text_file *file = builtin_or_file(&builtin_vehicles, name);
    bool read = file && vehicle_read(file, vehicle);
    text_file_close(file);
    if (!*vehicle->name) {
        snprintf(vehicle->name, sizeof vehicle->name, "%s", name);
    }
    return read;
}

bool vehicle_load(const struct request *request, struct vehicle *vehicle) {
    *vehicle = (struct vehicle){.name = ""};
    if (request->vehicle) {
        if (!read_named(request->vehicle, vehicle)) {
            return false;
        }
    } else {
        bool is_classic = !request->radius.given && !request->wheelbase.given;
        snprintf(vehicle->name, sizeof vehicle->name, "%s", is_classic ? "classic" : "custom");
        vehicle->radius.given = length_parse("0.5", &vehicle->radius.metres);
        vehicle->wheelbase.given = length_parse("2", &vehicle->wheelbase.metres);
    }
    if (!vehicle->track.given) {
        vehicle->track.given = length_parse("1.2", &vehicle->track.metres);
    }
    struct given_length drawn = vehicle->wheelbase.given ? vehicle->wheelbase : request->wheelbase;
    if (!override("--radius", &vehicle->radius, request->radius) ||
        !override("--wheelbase", &vehicle->wheelbase, request->wheelbase) ||
        !override("--track", &vehicle->track, request->track) ||
        !override("--clearance", &vehicle->clearance, request->clearance) ||
        !override("--front-overhang", &vehicle->front_overhang, request->front_overhang) ||
        !override("--rear-overhang", &vehicle->rear_overhang, request->rear_overhang)) {
        return false;
    }
    const char *lacking = vehicle->radius.given ? "wheelbase" : "radius";
    if (!vehicle->radius.given || !vehicle->wheelbase.given) {
        return fail_at(request->vehicle, 0, "there is no %s; add '%s = LENGTH', or give --%s",
                       lacking, lacking, lacking);
    }
    if (vehicle->clearance.given && rounded(vehicle->clearance) > rounded(vehicle->wheelbase)) {
        note("a clearance of %s m is more than the wheelbase; if you meant mm or in, say so, as in "
             "150mm",
             decimal_text(vehicle->clearance.metres).text);
    }
    return shape_underside(vehicle, rounded(drawn));
}

trundle_vehicle vehicle_rounded(const struct vehicle *vehicle) {
    return (trundle_vehicle){
        .radius = rounded(vehicle->radius),
        .wheelbase = rounded(vehicle->wheelbase),
        .track = rounded(vehicle->track),
        .underside = vehicle->underside_count ? vehicle->underside : NULL,
        .underside_count = vehicle->underside_count,
    };
}
