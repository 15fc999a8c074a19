/* A prepared scene as C. Each struct is one of the macros that end in _2, with its fields in order.
 */
#include "../../include/trundle/bake.h"

#include "../fixed/divide.h"
#include "car.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct baked_text {
    const trundle_writer *writer;
    const char *name;
};

/* Writes text, in which @ stands for the scene's name. */
COMPACT static void put(const struct baked_text *out, const char *text) {
    char run[32];
    uint32_t length = 0;
    for (;; text++) {
        if (*text == '\0' || *text == '@' || length == sizeof run - 1) {
            run[length] = '\0';
            out->writer->write(out->writer->context, run);
            length = 0;
        }
        if (*text == '\0') {
            return;
        }
        if (*text == '@') {
            out->writer->write(out->writer->context, out->name);
        } else {
            run[length++] = *text;
        }
    }
}

/* Writes some text, and then a number. */
COMPACT static void put_number(const struct baked_text *out, const char *before, int64_t value) {
    char digits[sizeof "-9223372036854775807"];
    char *first = &digits[sizeof digits - 1];
    uint64_t rest = (uint64_t)(value < 0 ? -value : value);
    *first = '\0';
    do {
        const uint64_t tens = trundle_divide_wide(rest, 10);
        *--first = (char)('0' + (uint32_t)rest - (uint32_t)tens * 10);
        rest = tens;
    } while (rest != 0);
    if (value < 0) {
        *--first = '-';
    }
    put(out, before);
    put(out, first);
}

COMPACT static void put_fields(const struct baked_text *out, const int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_number(out, ", ", values[i]);
    }
}

/* Writes the next fields of a struct. */
#define PUT_FIELDS(out, ...)                                                                       \
    do {                                                                                           \
        const int32_t fields[] = {__VA_ARGS__};                                                    \
        put_fields(out, fields, COUNT(fields));                                                    \
    } while (0)

/* The array that belongs to a body, or 0 if it is empty. Body 0 is the car, and has no number. */
COMPACT static void put_array_name(const struct baked_text *out, const char *name, uint32_t body,
                                   uint32_t count) {
    put(out, count > 0 ? name : "0");
    if (count > 0 && body > 0) {
        put_number(out, "_", body);
    }
}

/* ---- Arrays ---- */

COMPACT static void put_points(const struct baked_text *out, const char *name, uint32_t body,
                               const trundle_point *points, uint32_t count) {
    if (count == 0) {
        return;
    }
    put(out, "\nstatic const trundle_point ");
    put_array_name(out, name, body, count);
    put(out, "[] = {");
    for (uint32_t i = 0; i < count; i++) {
        put_number(out, i % 3 == 0 ? "\n    {" : " {", points[i].x);
        put_number(out, ", ", points[i].y);
        put(out, "},");
    }
    put(out, "\n};\n");
}

COMPACT static void put_waves(const struct baked_text *out, const trundle_wave *waves,
                              uint32_t count) {
    if (count == 0) {
        return;
    }
    put(out, "\nstatic const trundle_wave @_waves[] = {");
    for (uint32_t i = 0; i < count; i++) {
        put_number(out, "\n    TRUNDLE_WAVE_2(", waves[i].amplitude);
        PUT_FIELDS(out, waves[i].wavenumber, waves[i].phase);
        put(out, "),");
    }
    put(out, "\n};\n");
}

COMPACT static void put_pieces(const struct baked_text *out, const char *name, uint32_t body,
                               const trundle_path *path) {
    const uint32_t count = path->prepared.piece_count;
    if (count == 0) {
        return;
    }
    put(out, "\nstatic const trundle_piece ");
    put_array_name(out, name, body, count);
    put(out, "[] = {");
    for (uint32_t i = 0; i < count; i++) {
        const trundle_piece *piece = &path->prepared.pieces[i];
        put_number(out, "\n    TRUNDLE_PIECE_2(", piece->length);
        PUT_FIELDS(out, piece->x, piece->y, piece->u, piece->v, piece->slope, piece->x_low,
                   piece->y_low, piece->slope_shift, piece->shape);
        put(out, "),");
    }
    put(out, "\n};\n");
}

/* ---- Structs ---- */

COMPACT static void put_ground(const struct baked_text *out, const trundle_ground *ground) {
    const int32_t is_smooth = ground->kind->family == GROUND_SMOOTH;
    put(out, "TRUNDLE_GROUND_2(&");
    put(out, ground->kind->baked_name);
    put(out, ", ");
    put_array_name(out, "@_waves", 0, is_smooth ? ground->count : 0);
    put(out, ", ");
    put_array_name(out, "@_points", 0, is_smooth ? 0 : ground->count);
    put_number(out, ", ", ground->count);
    put(out, ")");
}

COMPACT static void put_path(const struct baked_text *out, const char *pieces, uint32_t body,
                             const trundle_path *path) {
    const trundle_prepared_path *prepared = &path->prepared;
    const trundle_prepared_ground *ground = &path->ground;
    put_number(out, "\n    TRUNDLE_PATH_2(", path->radius);
    PUT_FIELDS(out, prepared->last_x, prepared->max_spoke, prepared->tightness,
               prepared->last_step);
    put(out, ", ");
    put_array_name(out, pieces, body, prepared->piece_count);
    put_number(out, ", ", prepared->piece_count);
    put(out, ",\n        ");
    put_ground(out, &ground->given);
    put_number(out, ",\n        ", ground->feature_size);
    PUT_FIELDS(out, ground->max_slope, ground->max_curvature, ground->height_noise,
               ground->parabola_rate, ground->quartic_rate);
    for (const trundle_wave_term *wave = ground->waves; wave != ground->waves + TRUNDLE_MAX_WAVES;
         wave++) {
        put_number(out, ",\n        TRUNDLE_WAVE_TERM_2(", wave->phase);
        PUT_FIELDS(out, wave->rate_high, wave->rate_low, wave->amplitude, wave->slope,
                   wave->curvature);
        put(out, ")");
    }
    put(out, ")");
}

COMPACT static void put_link(const struct baked_text *out, const trundle_link *link) {
    put_number(out, "\n    TRUNDLE_LINK_2(", link->length);
    PUT_FIELDS(out, (int32_t)link->shift, link->length_squared, link->level.x, link->level.y);
    put(out, ")");
}

COMPACT static void put_scene(const struct baked_text *out, const trundle_scene *scene) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    const int32_t has_own_front = scene->link.level.y != 0;
    put_points(out, "@_underside", 0, vehicle->underside, vehicle->underside_count);
    put_pieces(out, "@_pieces", 0, &scene->rear);
    if (has_own_front) {
        put_pieces(out, "@_front_pieces", 0, &scene->front);
    }
    put(out, "\nextern const trundle_scene @;\nconst trundle_scene @ = TRUNDLE_SCENE_2(\n    ");
    put_ground(out, &scene->ground);
    put(out, ",\n    TRUNDLE_VEHICLE_2(");
    put_array_name(out, "@_underside", 0, vehicle->underside_count);
    PUT_FIELDS(out, (int32_t)vehicle->underside_count, vehicle->radius, vehicle->wheelbase,
               vehicle->track, vehicle->front_radius, vehicle->width, vehicle->hitch.x,
               vehicle->hitch.y);
    put(out, "),");
    put_link(out, &scene->link);
    put(out, ",");
    put_path(out, "@_pieces", 0, &scene->rear);
    put(out, ",");
    if (has_own_front) {
        put_path(out, "@_front_pieces", 0, &scene->front);
    } else {
        put(out, "\n    TRUNDLE_NO_PATH_2");
    }
    put(out, ");\n");
}

COMPACT static void put_trailer(const struct baked_text *out, const trundle_train *train,
                                uint32_t i) {
    if (i >= train->count) {
        put(out, ",\n    TRUNDLE_NO_TRAILER_2, TRUNDLE_NO_LINK_2, TRUNDLE_NO_PATH_2");
        return;
    }
    const trundle_trailer *trailer = &train->trailers[i];
    put(out, ",\n    TRUNDLE_TRAILER_2(");
    put_array_name(out, "@_underside", i + 1, trailer->underside_count);
    PUT_FIELDS(out, (int32_t)trailer->underside_count, trailer->radius, trailer->track,
               trailer->width, trailer->coupling.x, trailer->coupling.y, trailer->hitch.x,
               trailer->hitch.y);
    put(out, "),");
    put_link(out, &train->links[i]);
    put(out, ",");
    put_path(out, "@_pieces", i + 1, &train->paths[i]);
}

COMPACT static void put_train(const struct baked_text *out, const trundle_train *train) {
    for (uint32_t i = 0; i < train->count; i++) {
        const trundle_trailer *trailer = &train->trailers[i];
        put_points(out, "@_underside", i + 1, trailer->underside, trailer->underside_count);
        put_pieces(out, "@_pieces", i + 1, &train->paths[i]);
    }
    put(out, "\nextern const trundle_train @_train;\n");
    put_number(out, "const trundle_train @_train = TRUNDLE_TRAIN_2(&@, ", train->count);
    for (uint32_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        put_trailer(out, train, i);
    }
    put(out, ");\n");
}

COMPACT trundle_status trundle_bake(const trundle_train *train, const char *name,
                                    const trundle_writer *writer) {
    const struct baked_text out = {writer, name};
    RETURN_IF_FAILED(check_train(train, writer == NULL || writer->write == NULL ? NULL : name));
    RETURN_IF_FAILED(check_scene(train->scene, name));
    const trundle_ground *ground = &train->scene->ground;
    if (ground->kind->baked_name == NULL) {
        return TRUNDLE_CANNOT_BAKE;
    }
    if (ground->kind->family == GROUND_SMOOTH) {
        put_waves(&out, ground->waves, ground->count);
    } else {
        put_points(&out, "@_points", 0, ground->points, ground->count);
    }
    put_scene(&out, train->scene);
    if (train->count > 0) {
        put_train(&out, train);
    }
    return TRUNDLE_OK;
}
