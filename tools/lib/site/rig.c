/* Gathering a vehicle and its trailers from their files. */
#include "lib/site/rig.h"

#include "lib/base/text.h"

#include <math.h>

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
    g_autofree char *path = g_strdup_printf(
        "%.*s%s", is_beside ? (int)(slash - trailer_file) + 1 : 0, trailer_file, name);
    if (!read_named(path, vehicle, diagnostics)) {
        return false;
    }
    return !vehicle->sizes.coupling.given ||
           diag_fail_at(diagnostics, trailer_file, 0, "it is towed by '%s', which is a trailer too",
                        name);
}

static void make_classic(struct vehicle *vehicle, const char *name,
                         const struct vehicle_sizes *asked) {
    g_strlcpy(vehicle->name, name, sizeof vehicle->name);
    vehicle->sizes.radius =
        (struct given_length){.given = true, .metres = decimal_from_double(0.5)};
    vehicle->sizes.wheelbase = (struct given_length){.given = true, .metres = {.whole = 2}};
    vehicle->body = asked->suspension.index == SUSPENSION_BEAM ? BODY_CAR : BODY_ROVER;
}

/* The name of the vehicle may be that of a trailer, which then comes first. */
static bool read_bodies(struct rig *rig, const struct rig_request *request,
                        struct diagnostics *diagnostics) {
    struct vehicle *vehicle = &rig->vehicle;
    if (request->name && !read_named(request->name, vehicle, diagnostics)) {
        return false;
    }
    const bool names_a_trailer = request->name && vehicle->sizes.coupling.given;
    if (names_a_trailer && !*vehicle->towed_by) {
        return diag_fail_at(diagnostics, request->name, 0,
                            "this is a trailer; give it as {trailer}, or add 'towed_by = VEHICLE'");
    }
    if (names_a_trailer + request->trailer_count > TRUNDLE_MAX_TRAILERS) {
        return diag_fail(diagnostics, "a vehicle tows at most %d trailers", TRUNDLE_MAX_TRAILERS);
    }
    if (names_a_trailer) {
        rig->trailers[rig->trailer_count++] = *vehicle;
    }
    bool read = !names_a_trailer || trailer_complete(rig->trailers, request->name, diagnostics);
    for (uint32_t i = 0; read && i < request->trailer_count; i++) {
        struct vehicle *trailer = &rig->trailers[rig->trailer_count++];
        read = read_named(request->trailers[i], trailer, diagnostics) &&
               trailer_complete(trailer, request->trailers[i], diagnostics);
    }
    if (!read || (request->name && !names_a_trailer)) {
        return read;
    }
    const bool is_custom = request->sizes.radius.given || request->sizes.wheelbase.given;
    if (names_a_trailer || (*rig->trailers[0].towed_by && !is_custom)) {
        return read_tower(names_a_trailer ? request->name : request->trailers[0], &rig->trailers[0],
                          vehicle, diagnostics);
    }
    make_classic(vehicle, is_custom ? "custom" : "classic", &request->sizes);
    return true;
}

/* The points are read as a file's are, and are drawn for the vehicle's final wheelbase. */
static bool take_points(struct vehicle *vehicle, const struct rig_request *request,
                        struct diagnostics *diagnostics) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < request->point_count; i++) {
        const char *point = request->points[i];
        int comma = (int)strcspn(point, ",");
        g_string_append_printf(text, "point = %.*s, %s\n", comma, point,
                               point + comma + (point[comma] == ','));
    }
    struct source source = source_from_memory("--point", text->str, text->len);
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

/* A limit that is a setting may tighten a trailer's own, or lift it with `none`. */
static void tighten(struct given_angle *own, struct given_angle setting) {
    if (setting.given &&
        (!own->given || setting.radians < own->radians || isinf(setting.radians))) {
        *own = setting;
    }
}

static void add_words(struct rig *rig, const char *conjunction, const struct vehicle *body) {
    text_append(rig->name, sizeof rig->name, "%s%s", conjunction, body->name);
    if (!strstr(rig->caveat, body->caveat)) {
        text_append(rig->caveat, sizeof rig->caveat, "%s%s", *rig->caveat ? " " : "", body->caveat);
    }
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
    add_words(rig, "", &rig->vehicle);
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        const struct vehicle *ahead = i ? &rig->trailers[i - 1] : &rig->vehicle;
        if (!ahead->sizes.hitch.given) {
            return diag_fail(diagnostics, "%s has no hitch for %s", ahead->name,
                             i ? "the next trailer; add 'hitch = X, HEIGHT' to its file"
                               : "a trailer; give one, as in --hitch -1.1,0.45");
        }
        struct vehicle_sizes *sizes = &rig->trailers[i].sizes;
        sizes->max_step = request->sizes.max_step.given ? request->sizes.max_step : sizes->max_step;
        tighten(&sizes->max_tilt, request->sizes.max_tilt);
        tighten(&sizes->max_bogie, request->sizes.max_bogie);
        add_words(rig, i ? " and " : " with ", &rig->trailers[i]);
    }
    return true;
}
