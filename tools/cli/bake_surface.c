#include "cli/bake_surface.h"

#include "cli/c_comment.h"
#include "options/message.h"
#include "options/output.h"
#include "options/shared.h"

#include <inttypes.h>

static const struct height_form {
    const char *type, *name;
    uint32_t top; /* the greatest value, or 0 for Q16.16 */
    size_t per_line;
} height_forms[] = {
    [BITS_32] = {"q16", "TRUNDLE_HEIGHTS_Q16", 0, 8},
    [BITS_16] = {"uint16_t", "TRUNDLE_HEIGHTS_U16", UINT16_MAX, 12},
    [BITS_8] = {"uint8_t", "TRUNDLE_HEIGHTS_U8", UINT8_MAX, 16},
};

struct surface_baker {
    FILE *out;
    const char *name;
    const struct job *job;
    const struct height_form *form;
    q16 offset;        /* of 8 or 16 bits; 0 for Q16.16 */
    trundle_q32 scale; /* the same */
    bool has_holes;    /* the same */
};

/* ---- The map ---- */

/* The top value is kept for holes. A step is never under one LSB, so a low relief stays exact. */
static void choose_scale(struct surface_baker *baker) {
    const struct loaded_surface *surface = &baker->job->surface;
    if (baker->form->top) {
        trundle_q32 relief = ((trundle_q32)surface->highest - surface->lowest) * Q16_ONE;
        trundle_q32 steps = baker->form->top - 1;
        baker->offset = surface->lowest;
        baker->scale = relief <= steps * Q16_ONE ? Q16_ONE : (relief + steps - 1) / steps;
        baker->has_holes = true;
    }
}

static void write_height(const struct surface_baker *baker, q16 height) {
    if (height == TRUNDLE_NO_HEIGHT && baker->form->top) {
        fprintf(baker->out, "%" PRIu32, baker->form->top);
    } else if (height == TRUNDLE_NO_HEIGHT) {
        fputs("TRUNDLE_NO_HEIGHT", baker->out);
    } else if (baker->scale) {
        trundle_q32 above = ((trundle_q32)height - baker->offset) * Q16_ONE;
        fprintf(baker->out, "%" PRId64, (above + baker->scale / 2) / baker->scale);
    } else {
        fprintf(baker->out, "%" PRId32, height);
    }
}

static void write_map(const struct surface_baker *baker) {
    FILE *out = baker->out;
    const char *name = baker->name;
    const trundle_height_map *map = &baker->job->surface.map;
    const q16 *heights = map->heights.values;
    fprintf(out, "\nstatic const %s %s_heights[] = {", baker->form->type, name);
    for (size_t i = 0; i < (size_t)map->columns * map->rows && !ferror(out); i++) {
        fputs(i % map->columns % baker->form->per_line ? " " : "\n    ", out);
        write_height(baker, heights[i]);
        fputc(',', out);
    }
    fprintf(out, "\n};\n\nconst trundle_height_map %s_map = {\n", name);
    fprintf(out,
            "    .heights = {.values = %s_heights, .form = %s, .offset = %" PRId32
            ", .scale = %" PRId64 "},\n",
            name, baker->form->name, baker->offset, baker->scale);
    fprintf(out, "    .columns = %" PRIu32 ", .rows = %" PRIu32 ",\n", map->columns, map->rows);
    fprintf(out, "    .spacing = %" PRId64 ", .x = %" PRId64 ", .z = %" PRId64 ",\n", map->spacing,
            map->x, map->z);
    fprintf(out, "    .has_holes = %d, .repeats = 0,\n};\n", baker->has_holes);
}

/* ---- The mesh ---- */

static void write_mesh(const struct surface_baker *baker) {
    FILE *out = baker->out;
    const char *name = baker->name;
    const trundle_mesh *mesh = &baker->job->surface.mesh;
    fprintf(out,
            "\n#if TRUNDLE_MESH_INDEX_VERSION != %d\n"
            "#error \"This release of trundle cannot read this index: run trundle bake again\"\n"
            "#endif\n",
            TRUNDLE_MESH_INDEX_VERSION);
    fprintf(out, "\nstatic const trundle_point3 %s_points[] = {", name);
    for (uint32_t i = 0; i < mesh->point_count && !ferror(out); i++) {
        fprintf(out, "%s{%" PRId32 ", %" PRId32 ", %" PRId32 "},", i % 3 ? " " : "\n    ",
                mesh->points[i].x, mesh->points[i].y, mesh->points[i].z);
    }
    fprintf(out, "\n};\n\nstatic const trundle_triangle %s_triangles[] = {", name);
    for (uint32_t i = 0; i < mesh->triangle_count && !ferror(out); i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        fprintf(out, "%s{{%" PRIu32 ", %" PRIu32 ", %" PRIu32 "}},", i % 4 ? " " : "\n    ",
                corners[0], corners[1], corners[2]);
    }
    fprintf(out, "\n};\n\nstatic const int32_t %s_index[] = {", name);
    for (uint32_t i = 0; i < mesh->index_length && !ferror(out); i++) {
        fprintf(out, "%s%" PRId32 ",", i % 8 ? " " : "\n    ", mesh->index[i]);
    }
    fprintf(out, "\n};\n\nconst trundle_mesh %s_mesh = {\n", name);
    fprintf(out, "    .points = %s_points, .triangles = %s_triangles, .index = %s_index,\n", name,
            name, name);
    fprintf(out,
            "    .point_count = %" PRIu32 ", .triangle_count = %" PRIu32
            ", .index_length = %" PRIu32 ",\n};\n",
            mesh->point_count, mesh->triangle_count, mesh->index_length);
}

/* ---- The bodies. C++ wants every field, in the order of its struct. ---- */

/* Body 0 is the vehicle. */
static void write_outline(const struct surface_baker *baker, uint32_t body,
                          const trundle_point *points, uint32_t count) {
    if (count == 0) {
        return;
    }
    fprintf(baker->out, "\nstatic const trundle_point %s_underside%" PRIu32 "[] = {", baker->name,
            body);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(baker->out, "%s{%" PRId32 ", %" PRId32 "},", i % 4 ? " " : "\n    ", points[i].x,
                points[i].y);
    }
    fputs("\n};\n", baker->out);
}

static void write_underside(const struct surface_baker *baker, uint32_t body, uint32_t count) {
    if (count) {
        fprintf(baker->out, "    .underside = %s_underside%" PRIu32 ",", baker->name, body);
    } else {
        fputs("    .underside = 0,", baker->out);
    }
    fprintf(baker->out, " .underside_count = %" PRIu32 ",\n", count);
}

static void write_point(FILE *out, const char *field, trundle_point point) {
    fprintf(out, "    .%s = {%" PRId32 ", %" PRId32 "},\n", field, point.x, point.y);
}

static void write_number(FILE *out, const char *field, int32_t value) {
    if (value == TRUNDLE_KNIFE_EDGE || value == TRUNDLE_NO_LIMIT) {
        fprintf(out, "    .%s = %s,\n", field,
                value < 0 ? "TRUNDLE_KNIFE_EDGE" : "TRUNDLE_NO_LIMIT");
    } else {
        fprintf(out, "    .%s = %" PRId32 ",\n", field, value);
    }
}

#define WRITE_NUMBER(out, body, field) write_number(out, #field, (body)->field)
#define WRITE_POINT(out, body, field) write_point(out, #field, (body)->field)

static void write_kinds(FILE *out, const trundle_tyre_kind *tyre,
                        const trundle_suspension *suspension) {
    const char *name = suspension ? "&trundle_rocker_bogie" : "0";
    name = suspension == &trundle_tandem ? "&trundle_tandem" : name;
    name = suspension == &trundle_rocker ? "&trundle_rocker" : name;
    fprintf(out, "    .tyre = %s,\n    .suspension = %s,\n", tyre ? "&trundle_wide_tyre" : "0",
            name);
}

static void write_vehicle(const struct surface_baker *baker) {
    FILE *out = baker->out;
    const trundle_vehicle *vehicle = &baker->job->surface_scene.vehicle;
    write_outline(baker, 0, vehicle->underside, vehicle->underside_count);
    fprintf(out, "\nconst trundle_vehicle %s_vehicle = {\n", baker->name);
    WRITE_NUMBER(out, vehicle, radius);
    WRITE_NUMBER(out, vehicle, wheelbase);
    WRITE_NUMBER(out, vehicle, track);
    write_underside(baker, 0, vehicle->underside_count);
    WRITE_NUMBER(out, vehicle, front_radius);
    WRITE_NUMBER(out, vehicle, width);
    WRITE_POINT(out, vehicle, hitch);
    write_kinds(out, vehicle->tyre, vehicle->suspension);
    WRITE_NUMBER(out, vehicle, tyre_width);
    WRITE_NUMBER(out, vehicle, tandem);
    WRITE_POINT(out, vehicle, pivot);
    WRITE_POINT(out, vehicle, bogie);
    WRITE_NUMBER(out, vehicle, middle_axle);
    WRITE_NUMBER(out, vehicle, middle_track);
    WRITE_NUMBER(out, vehicle, steering);
    WRITE_POINT(out, vehicle, centre_of_mass);
    WRITE_NUMBER(out, vehicle, max_step);
    WRITE_NUMBER(out, vehicle, max_tilt);
    WRITE_NUMBER(out, vehicle, max_twist);
    WRITE_NUMBER(out, vehicle, max_rocker);
    WRITE_NUMBER(out, vehicle, max_bogie);
    fputs("};\n", out);
}

static void write_trailers(const struct surface_baker *baker) {
    FILE *out = baker->out;
    const trundle_surface_train *train = &baker->job->surface_train;
    for (uint32_t i = 0; i < train->count; i++) {
        write_outline(baker, i + 1, train->trailers[i].underside,
                      train->trailers[i].underside_count);
    }
    fprintf(out, "\nconst uint32_t %s_trailer_count = %" PRIu32 ";\n", baker->name, train->count);
    fprintf(out, "const trundle_trailer %s_trailers[] = {", baker->name);
    for (uint32_t i = 0; i < train->count; i++) {
        const trundle_trailer *trailer = &train->trailers[i];
        fputs(i ? ", {\n" : "{\n", out);
        WRITE_NUMBER(out, trailer, radius);
        WRITE_NUMBER(out, trailer, track);
        write_underside(baker, i + 1, trailer->underside_count);
        WRITE_NUMBER(out, trailer, width);
        WRITE_POINT(out, trailer, coupling);
        WRITE_POINT(out, trailer, hitch);
        write_kinds(out, trailer->tyre, trailer->suspension);
        WRITE_NUMBER(out, trailer, tyre_width);
        WRITE_NUMBER(out, trailer, tandem);
        WRITE_NUMBER(out, trailer, max_step);
        WRITE_NUMBER(out, trailer, max_tilt);
        WRITE_NUMBER(out, trailer, max_bogie);
        fputc('}', out);
    }
    fputs("};\n", out);
}

/* ---- The file ---- */

static void write_preface(const struct surface_baker *baker) {
    FILE *out = baker->out;
    const char *name = baker->name;
    const struct loaded_surface *surface = &baker->job->surface;
    fputs("/* Written by `trundle bake`. Bake it again rather than edit it.\n", out);
    write_comment_line(out, "Surface", surface->name);
    write_comment_line(out, "Vehicle", baker->job->rig->name);
    bool has_mesh = surface_has_mesh(surface);
    if (surface->file.frame.moves) {
        fprintf(out,
                " * Its x and -z are true metres from the file's east %.12g, north %.12g,\n"
                " * and the file's own coordinates are not.\n",
                surface->file.frame.origin.x / unit_in_metres(surface->file.units[0]),
                surface->file.frame.origin.y / unit_in_metres(surface->file.units[0]));
    }
    fprintf(out,
            " */\n#include <trundle/trundle.h>\n\n"
            "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
            "/* Declare these where you use them, and give the first two to "
            "trundle_surface_prepare%s. */\n",
            has_mesh ? "_mesh" : "");
    fprintf(out, "extern const %s %s_%s;\n", has_mesh ? "trundle_mesh" : "trundle_height_map", name,
            has_mesh ? "mesh" : "map");
    fprintf(out, "extern const trundle_vehicle %s_vehicle;\n", name);
    if (baker->job->surface_train.count) {
        fprintf(out, "extern const trundle_trailer %s_trailers[];\n", name);
        fprintf(out, "extern const uint32_t %s_trailer_count;\n", name);
    }
    fprintf(out, "extern const int64_t %s_origin_east, %s_origin_north, %s_origin_elevation;\n",
            name, name, name);
    fputs("#ifdef __cplusplus\n}\n#endif\n\n"
          "/* Whole metres: add them to x, -z and y for the file's own coordinates. */\n",
          out);
    fprintf(out, "const int64_t %s_origin_east = %" PRId64 ";\n", name, surface->origin_east);
    fprintf(out, "const int64_t %s_origin_north = %" PRId64 ";\n", name, surface->origin_north);
    fprintf(out, "const int64_t %s_origin_elevation = %" PRId64 ";\n", name,
            surface->origin_elevation);
}

static void write_file(struct surface_baker *baker) {
    choose_scale(baker);
    write_preface(baker);
    (surface_has_mesh(&baker->job->surface) ? write_mesh : write_map)(baker);
    write_vehicle(baker);
    if (baker->job->surface_train.count) {
        write_trailers(baker);
    }
    if (baker->scale > Q16_ONE) {
        note("the heights are rounded to steps of %.3g mm",
             ldexp((double)baker->scale, -32) * 1000);
    }
}

int bake_surface(const struct request *request, const char *name, int bits, const char *path) {
    struct job job;
    struct output output;
    bool done = job_open(&job, request) &&
                (bits == BITS_32 || !surface_has_mesh(&job.surface) ||
                 fail("--bits is for a grid of heights, and this surface is triangles")) &&
                output_open(&output, path);
    if (done) {
        write_file(&(struct surface_baker){
            .out = output.stream, .name = name, .job = &job, .form = &height_forms[bits]});
        done = output_commit(&output);
    }
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
