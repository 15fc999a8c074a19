/* `trundle bake`: a ground, a vehicle and its trailers as const data, for C or C++. */
#include "cli/commands.h"
#include "lib/base/array.h"

#include <inttypes.h>
#include <strings.h>

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z

enum { MAX_NAME = 48 };
enum { BITS_32, BITS_16, BITS_8 };

static const struct height_form {
    const char *type, *name;
    uint32_t top; /* the greatest value, or 0 for Q16.16 */
    size_t per_line;
} height_forms[] = {
    [BITS_32] = {"q16", "TRUNDLE_HEIGHTS_Q16", 0, 8},
    [BITS_16] = {"uint16_t", "TRUNDLE_HEIGHTS_U16", UINT16_MAX, 12},
    [BITS_8] = {"uint8_t", "TRUNDLE_HEIGHTS_U8", UINT8_MAX, 16},
};

struct baker {
    FILE *out;
    const char *name;
    const struct job *job;
    const struct height_form *form;
    q16 offset;        /* of 8 or 16 bits; 0 for Q16.16 */
    trundle_q32 scale; /* the same */
    bool has_holes;    /* the same */
};

/* ---- The user's text ---- */

static const char reserved_words[] =
    "alignas alignof asm auto bool break case char const constexpr continue default do double else "
    "enum extern false float for goto if inline int linux long main null nullptr offsetof register "
    "restrict return short signed sizeof static static_assert struct switch thread_local true "
    "typedef typeof union unix unsigned void volatile while";

static bool is_reserved(const char *name) {
    const char *last_part = strrchr(name, '_');
    return is_one_of(name, reserved_words) ||
           strncasecmp(name, "trundle", strlen("trundle")) == 0 ||
           strncasecmp(name, "q16", strlen("q16")) == 0 ||
           (last_part && is_one_of(last_part, "_t _MIN _MAX"));
}

static bool option_name(const struct option_spec *option, const char *text) {
    size_t length = strspn(text, LETTERS G_CSET_DIGITS "_");
    if (strspn(text, LETTERS) == 0 || text[length] || length > MAX_NAME) {
        return option_refuse(option, text, "a letter, then up to 47 letters, digits or _");
    }
    if (is_reserved(text)) {
        return fail("--name: '%s' is reserved by C or by trundle's headers", text);
    }
    return option_text(option, text);
}

/* It leaves the comment open. With no *, ? or \ in them, the user's names can neither end that nor
 * splice its lines. */
static void start_file(FILE *out, const char *kind, const char *ground, const struct job *job) {
    const char *const lines[2][2] = {{kind, ground}, {"Vehicle", job->vehicle_name}};
    fputs("/* Written by `trundle bake`. Bake it again rather than edit it.\n", out);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *safe = g_strcanon(g_strdup(lines[i][1]), LETTERS G_CSET_DIGITS " .,+-_/()", '_');
        fprintf(out, " * %s: %s\n", lines[i][0], safe);
        g_free(safe);
    }
}

/* ---- Along a line ---- */

static void write_line_preface(FILE *out, const char *name, const struct job *job) {
    start_file(out, "Ground", job->ground_name, job);
    fprintf(
        out,
        " */\n#include <trundle/trundle.h>\n\n"
        "#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= %d && %d <= TRUNDLE_BAKE_FORMAT)\n"
        "#error \"This release of trundle cannot read baked format %d: run trundle bake again\"\n"
        "#endif\n\n",
        TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT);
    fprintf(out,
            "/* Declare what is `extern` here where you use it. Nothing needs preparing. */\n"
            "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
            "extern const int64_t %s_origin_x, %s_origin_y;\n\n",
            name, name);
    fprintf(out,
            "/* Whole metres: add them to the scene's x and y for the file's own coordinates. */\n"
            "const int64_t %s_origin_x = %" PRId64 ";\n"
            "const int64_t %s_origin_y = %" PRId64 ";\n",
            name, job->origin_x, name, job->origin_y);
}

static void write_text(void *stream, const char *text) {
    fputs(text, stream);
}

static bool write_line(FILE *out, const char *name, const struct job *job) {
    write_line_preface(out, name, job);
    trundle_status status = trundle_bake(job->train, name, &(trundle_writer){write_text, out});
    fputs("\n#ifdef __cplusplus\n}\n#endif\n", out);
    return status == TRUNDLE_OK || fail("%s", trundle_status_text(status));
}

/* ---- The map ---- */

/* The top value is kept for holes. A step is never under one LSB, so a low relief stays exact. */
static void choose_scale(struct baker *baker) {
    const struct loaded_surface *surface = &baker->job->surface;
    if (baker->form->top) {
        trundle_q32 relief = ((trundle_q32)surface->highest - surface->lowest) * Q16_ONE;
        trundle_q32 steps = baker->form->top - 1;
        baker->offset = surface->lowest;
        baker->scale = relief <= steps * Q16_ONE ? Q16_ONE : (relief + steps - 1) / steps;
        baker->has_holes = true;
    }
}

static void write_height(const struct baker *baker, q16 height) {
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

static void write_map(const struct baker *baker) {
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

static void write_mesh(const struct baker *baker) {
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
static void write_outline(const struct baker *baker, uint32_t body, const trundle_point *points,
                          uint32_t count) {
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

static void write_underside(const struct baker *baker, uint32_t body, uint32_t count) {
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

static void write_vehicle(const struct baker *baker) {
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

static void write_trailers(const struct baker *baker) {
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

/* ---- A surface ---- */

static void write_surface_preface(const struct baker *baker) {
    FILE *out = baker->out;
    const char *name = baker->name;
    const struct loaded_surface *surface = &baker->job->surface;
    start_file(out, "Surface", surface->name, baker->job);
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

static void write_surface(struct baker *baker) {
    choose_scale(baker);
    write_surface_preface(baker);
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

/* ---- The command ---- */

static bool write_file(const struct job *job, const char *name, int bits, const char *path) {
    if (bits != BITS_32 && (job_is_on_a_line(job) || surface_has_mesh(&job->surface))) {
        return job_is_on_a_line(job)
                   ? fail("--bits is for a --surface")
                   : fail("--bits is for a grid of heights, and this surface is triangles");
    }
    struct output output = {0};
    bool written = output_open(&output, path);
    if (written && job_is_on_a_line(job)) {
        written = write_line(output.stream, name, job);
    } else if (written) {
        write_surface(&(struct baker){output.stream, name, job, .form = &height_forms[bits]});
    }
    written = written && output_commit(&output);
    output_abandon(&output);
    return written;
}

int bake_command(int argc, char **argv) {
    const char *path = NULL;
    int bits = BITS_32;
    const char *name = "baked_scene";
    const struct option_spec options[] = {
        {"out", "FILE.c", "Write here, not to standard output", option_text, &path},
        {"name", "NAME", "The scene's name in C (default baked_scene)", option_name, &name},
        {"bits", "32|16|8", "For each height of a surface (default 32, which is exact)",
         option_choice, &bits},
        {0},
    };
    const struct command command = {
        .name = "trundle bake",
        .summary =
            "Writes the ground, the vehicle and all that is prepared from them as a const "
            "trundle_scene in C, so that firmware needs no RAM for it. Positions matter only "
            "in choosing a piece of a profile that is past the limits.",
        .options = options,
        .examples = "  trundle bake --profile hump --vehicle rover --out hump.c --name hump\n"
                    "  trundle bake --wave 0.5 --wave 0.1,3 --out hills.c\n"
                    "  trundle bake --surface yard --vehicle rover --bits 16 --out yard.c\n",
    };
    struct request request = {0};
    struct job job = {0};
    bool done = request_parse(&request, &command, argc, argv) && job_open(&job, &request) &&
                write_file(&job, name, bits, path);
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
