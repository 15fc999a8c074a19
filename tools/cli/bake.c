/* `trundle bake`: a ground, a vehicle and its trailers as const data, for C or C++. */
#include "cli/commands.h"
#include "lib/site/baked_scene.h"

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

/* As fprintf, with each @ standing for the scene's name. */
static PRINTF_LIKE(2) void emit(const struct baker *baker, const char *format, ...) {
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    g_string_replace(text, "@", baker->name, 0);
    fputs(text->str, baker->out);
}

/* It leaves the comment open. With no *, ? or \ in them, the user's names can neither end that nor
 * splice its lines. */
static void start_file(const struct baker *baker, const char *kind) {
    static const char safe[] = LETTERS G_CSET_DIGITS " .,+-_/()";
    g_autofree char *ground = g_strcanon(g_strdup(baker->job->ground_name), safe, '_');
    g_autofree char *vehicle = g_strcanon(g_strdup(baker->job->vehicle_name), safe, '_');
    emit(baker,
         "/* Written by `trundle bake`. Bake it again rather than edit it.\n"
         " * %s: %s\n * Vehicle: %s\n",
         kind, ground, vehicle);
}

/* What comes before an item of an array. */
static const char *gap_before(size_t index, size_t per_line) {
    return index % per_line ? " " : "\n    ";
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
    const trundle_height_map *map = &baker->job->surface.map;
    const q16 *heights = map->heights.values;
    emit(baker, "\nstatic const %s @_heights[] = {", baker->form->type);
    for (size_t i = 0; i < (size_t)map->columns * map->rows && !ferror(baker->out); i++) {
        fputs(gap_before(i % map->columns, baker->form->per_line), baker->out);
        write_height(baker, heights[i]);
        fputc(',', baker->out);
    }
    emit(baker,
         "\n};\n\nconst trundle_height_map @_map = {\n"
         "    .heights = {.values = @_heights, .form = %s, .offset = %d, .scale = %" PRId64 "},\n"
         "    .columns = %u, .rows = %u,\n"
         "    .spacing = %" PRId64 ", .x = %" PRId64 ", .z = %" PRId64 ",\n"
         "    .has_holes = %d, .repeats = 0,\n};\n",
         baker->form->name, baker->offset, baker->scale, map->columns, map->rows, map->spacing,
         map->x, map->z, baker->form->top > 0);
}

/* ---- The mesh ---- */

static void write_mesh(const struct baker *baker) {
    FILE *out = baker->out;
    const trundle_mesh *mesh = &baker->job->surface.mesh;
    emit(baker,
         "\n#if TRUNDLE_MESH_INDEX_VERSION != %d\n"
         "#error \"This release of trundle cannot read this index: run trundle bake again\"\n"
         "#endif\n\nstatic const trundle_point3 @_points[] = {",
         TRUNDLE_MESH_INDEX_VERSION);
    for (uint32_t i = 0; i < mesh->point_count && !ferror(out); i++) {
        trundle_point3 point = mesh->points[i];
        fprintf(out, "%s{%d, %d, %d},", gap_before(i, 3), point.x, point.y, point.z);
    }
    emit(baker, "\n};\n\nstatic const trundle_triangle @_triangles[] = {");
    for (uint32_t i = 0; i < mesh->triangle_count && !ferror(out); i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        fprintf(out, "%s{{%u, %u, %u}},", gap_before(i, 4), corners[0], corners[1], corners[2]);
    }
    emit(baker, "\n};\n\nstatic const int32_t @_index[] = {");
    for (uint32_t i = 0; i < mesh->index_length && !ferror(out); i++) {
        fprintf(out, "%s%d,", gap_before(i, 8), mesh->index[i]);
    }
    emit(baker,
         "\n};\n\nconst trundle_mesh @_mesh = {\n"
         "    .points = @_points, .triangles = @_triangles, .index = @_index,\n"
         "    .point_count = %u, .triangle_count = %u, .index_length = %u,\n};\n",
         mesh->point_count, mesh->triangle_count, mesh->index_length);
}

/* ---- The bodies. C++ wants every field, in the order of its struct. ---- */

/* Body 0 is the vehicle. Returns what its field is to hold. */
static struct phrase write_outline(const struct baker *baker, uint32_t body,
                                   const trundle_point *points, uint32_t count) {
    if (count == 0) {
        return phrase("0");
    }
    emit(baker, "\nstatic const trundle_point @_underside%u[] = {", body);
    for (uint32_t i = 0; i < count; i++) {
        emit(baker, "%s{%d, %d},", gap_before(i, 4), points[i].x, points[i].y);
    }
    emit(baker, "\n};\n");
    return phrase("@_underside%u", body);
}

/* A size that may stand for something else. */
static struct phrase special(q16 value) {
    return value == TRUNDLE_KNIFE_EDGE ? phrase("TRUNDLE_KNIFE_EDGE")
           : value == TRUNDLE_NO_LIMIT ? phrase("TRUNDLE_NO_LIMIT")
                                       : phrase("%d", value);
}

static struct phrase kinds(const trundle_tyre_kind *tyre, const trundle_suspension *suspension) {
    const char *name = suspension ? "&trundle_rocker_bogie" : "0";
    name = suspension == &trundle_tandem ? "&trundle_tandem" : name;
    name = suspension == &trundle_rocker ? "&trundle_rocker" : name;
    return phrase(".tyre = %s, .suspension = %s", tyre ? "&trundle_wide_tyre" : "0", name);
}

static void write_vehicle(const struct baker *baker, const trundle_vehicle *car) {
    struct phrase outline = write_outline(baker, 0, car->underside, car->underside_count);
    emit(baker, "\nconst trundle_vehicle @_vehicle = {\n");
    emit(baker, "    .radius = %d, .wheelbase = %d, .track = %d,\n", car->radius, car->wheelbase,
         car->track);
    emit(baker, "    .underside = %s, .underside_count = %u,\n", outline.text,
         car->underside_count);
    emit(baker, "    .front_radius = %s, .width = %d, .hitch = {%d, %d},\n",
         special(car->front_radius).text, car->width, car->hitch.x, car->hitch.y);
    emit(baker, "    %s, .tyre_width = %d, .tandem = %d,\n", kinds(car->tyre, car->suspension).text,
         car->tyre_width, car->tandem);
    emit(baker,
         "    .pivot = {%d, %d}, .bogie = {%d, %d}, .middle_axle = %d, .middle_track = %d,\n",
         car->pivot.x, car->pivot.y, car->bogie.x, car->bogie.y, car->middle_axle,
         car->middle_track);
    emit(baker, "    .steering = %d, .centre_of_mass = {%d, %d}, .max_step = %s,\n", car->steering,
         car->centre_of_mass.x, car->centre_of_mass.y, special(car->max_step).text);
    emit(baker, "    .max_tilt = %d, .max_twist = %d, .max_rocker = %d, .max_bogie = %d,\n};\n",
         car->max_tilt, car->max_twist, car->max_rocker, car->max_bogie);
}

static void write_trailers(const struct baker *baker, const trundle_surface_train *train) {
    struct phrase outlines[TRUNDLE_MAX_TRAILERS];
    for (uint32_t i = 0; i < train->count; i++) {
        const trundle_trailer *one = &train->trailers[i];
        outlines[i] = write_outline(baker, i + 1, one->underside, one->underside_count);
    }
    emit(baker, "\nconst uint32_t @_trailer_count = %u;\nconst trundle_trailer @_trailers[] = {",
         train->count);
    for (uint32_t i = 0; i < train->count; i++) {
        const trundle_trailer *one = &train->trailers[i];
        emit(baker, "%s{\n    .radius = %d, .track = %d, .underside = %s, .underside_count = %u,\n",
             i ? ", " : "", one->radius, one->track, outlines[i].text, one->underside_count);
        emit(baker, "    .width = %d, .coupling = {%d, %d}, .hitch = {%d, %d},\n", one->width,
             one->coupling.x, one->coupling.y, one->hitch.x, one->hitch.y);
        emit(baker, "    %s, .tyre_width = %d, .tandem = %d,\n",
             kinds(one->tyre, one->suspension).text, one->tyre_width, one->tandem);
        emit(baker, "    .max_step = %s, .max_tilt = %d, .max_bogie = %d,\n}",
             special(one->max_step).text, one->max_tilt, one->max_bogie);
    }
    emit(baker, "};\n");
}

/* ---- The file ---- */

static void write_surface_preface(const struct baker *baker) {
    const struct loaded_surface *surface = &baker->job->surface;
    const bool has_mesh = surface_has_mesh(surface);
    const struct vector origin =
        scaled(surface->file.frame.origin, 1 / unit_in_metres(surface->file.units[0]));
    start_file(baker, "Surface");
    if (surface->file.frame.moves) {
        emit(baker,
             " * Its x and -z are true metres from the file's east %.12g, north %.12g,\n"
             " * and the file's own coordinates are not.\n",
             origin.x, origin.y);
    }
    emit(baker,
         " */\n#include <trundle/trundle.h>\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
         "/* Declare these where you use them, and give the first two to "
         "trundle_surface_prepare%s. */\nextern const %s;\nextern const trundle_vehicle "
         "@_vehicle;\n",
         has_mesh ? "_mesh" : "", has_mesh ? "trundle_mesh @_mesh" : "trundle_height_map @_map");
    if (baker->job->surface_train.count) {
        emit(baker, "extern const trundle_trailer @_trailers[];\n"
                    "extern const uint32_t @_trailer_count;\n");
    }
    emit(baker,
         "extern const int64_t @_origin_east, @_origin_north, @_origin_elevation;\n"
         "#ifdef __cplusplus\n}\n#endif\n\n"
         "/* Whole metres: add them to x, -z and y for the file's own coordinates. */\n"
         "const int64_t @_origin_east = %" PRId64 ";\nconst int64_t @_origin_north = %" PRId64 ";\n"
         "const int64_t @_origin_elevation = %" PRId64 ";\n",
         surface->origin_east, surface->origin_north, surface->origin_elevation);
}

static bool write_surface(struct baker *baker) {
    const struct job *job = baker->job;
    choose_scale(baker);
    write_surface_preface(baker);
    (surface_has_mesh(&job->surface) ? write_mesh : write_map)(baker);
    write_vehicle(baker, &job->surface_scene.vehicle);
    if (job->surface_train.count) {
        write_trailers(baker, &job->surface_train);
    }
    if (baker->scale > Q16_ONE) {
        note("the heights are rounded to steps of %.3g mm",
             ldexp((double)baker->scale, -32) * 1000);
    }
    return true;
}

static bool write_line(struct baker *baker) {
    const struct job *job = baker->job;
    start_file(baker, "Ground");
    emit(baker, " */\n");
    trundle_status status =
        write_baked_scene(baker->out, job->train, baker->name, job->origin_x, job->origin_y);
    return status == TRUNDLE_OK || fail("%s", trundle_status_text(status));
}

static bool write_file(const struct job *job, const char *name, int bits, const char *path) {
    if (bits != BITS_32 && (job_is_on_a_line(job) || surface_has_mesh(&job->surface))) {
        return job_is_on_a_line(job)
                   ? fail("--bits is for a --surface")
                   : fail("--bits is for a grid of heights, and this surface is triangles");
    }
    for (uint32_t i = 0; job_is_on_a_line(job) && i <= job->rig->trailer_count; i++) {
        trundle_vehicle body = vehicle_rounded(job_body(job, i));
        if (body.tandem || body.middle_axle) {
            return fail("a scene along a line cannot hold the bogies of %s; bake a --surface",
                        job_body(job, i)->name);
        }
    }
    struct output output = {0};
    bool written = output_open(&output, path);
    struct baker baker = {output.stream, name, job, .form = &height_forms[bits]};
    written = written && (job_is_on_a_line(job) ? write_line : write_surface)(&baker) &&
              output_commit(&output);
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
