/* Gathering a vehicle and its trailers from their files. */
#include "lib/site/rig.h"

#include "lib/base/text.h"
#include "lib/read/source.h"

#include <string.h>

static bool read_named(const char *name, struct vehicle *vehicle, struct diagnostics *diagnostics) {
    struct source source;
    if (!source_open_named(&source, &builtin_vehicles, name, diagnostics)) {
        return false;
    }
    bool read = vehicle_read(&source, vehicle, diagnostics);
    source_close(&source);
    return read;
}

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
           trailer_complete(trailer, name, diagnostics);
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
    vehicle->sizes.radius =
        (struct given_length){.given = true, .metres = decimal_from_double(0.5)};
    vehicle->sizes.wheelbase = (struct given_length){.given = true, .metres = {.whole = 2}};
    if (request->sizes.suspension.index != SUSPENSION_BEAM) {
        vehicle->body = BODY_ROVER;
    }
    return true;
}

/* The points are read as a file's are, and are drawn for the wheelbase that the vehicle ends with.
 */
static bool take_points(struct vehicle *vehicle, const struct rig_request *request,
                        struct diagnostics *diagnostics) {
    char text[RIG_MAX_POINTS * 80] = "";
    for (uint32_t i = 0; i < request->point_count; i++) {
        const char *point = request->points[i];
        const char *comma = point + strcspn(point, ",");
        text_append(text, sizeof text, "point = %.*s, %.32s\n",
                    comma - point < 32 ? (int)(comma - point) : 32, point, comma + (*comma == ','));
    }
    struct source source = source_from_memory("--point", text, strlen(text));
    struct vehicle drawn;
    if (!vehicle_read(&source, &drawn, diagnostics)) {
        return false;
    }
    struct vehicle_sizes *sizes = &vehicle->sizes;
    memcpy(vehicle->underside, drawn.underside, sizeof drawn.underside);
    vehicle->underside_count = drawn.underside_count;
    sizes->clearance.given = sizes->front_overhang.given = sizes->rear_overhang.given = false;
    sizes->approach_angle.given = sizes->departure_angle.given = false;
    sizes->wheelbase = request->sizes.wheelbase.given ? request->sizes.wheelbase : sizes->wheelbase;
    return !request->sizes.clearance.given ||
           diag_fail(diagnostics, "give the underside by {point} or by {clearance}, not both");
}

bool rig_load(struct rig *rig, const struct rig_request *request, struct diagnostics *diagnostics) {
    memset(rig, 0, sizeof *rig);
    if (!read_bodies(rig, request, diagnostics) ||
        !vehicle_words_set(&rig->vehicle, "name", request->title, diagnostics) ||
        !vehicle_words_set(&rig->vehicle, "body", request->body, diagnostics) ||
        !vehicle_words_set(&rig->vehicle, "caveat", request->caveat, diagnostics) ||
        (request->point_count && !take_points(&rig->vehicle, request, diagnostics)) ||
        !vehicle_complete(&rig->vehicle, request->name, &request->sizes, diagnostics)) {
        return false;
    }
    for (uint32_t i = 0; i <= rig->trailer_count; i++) {
        struct vehicle *body = i ? &rig->trailers[i - 1] : &rig->vehicle;
        if (request->sizes.max_step.given) {
            body->sizes.max_step = request->sizes.max_step; /* the setting holds for every wheel */
        }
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
