/* `trundle bake`: a prepared scene as const C data. */
#include "cli/bake_surface.h"
#include "cli/c_comment.h"
#include "cli/commands.h"
#include "lib/base/text.h"
#include "lib/options/output.h"
#include "lib/options/shared.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

enum { MAX_NAME = 48, LINE_WIDTH = 100 };

struct oven {
    FILE *out;
    const char *name;
    int column;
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
    size_t length = strspn(text, LETTERS DIGITS "_");
    if (strspn(text, LETTERS) == 0 || text[length] || length > MAX_NAME) {
        return option_refuse(option, text, "a letter, then up to 47 letters, digits or _");
    }
    if (is_reserved(text)) {
        return fail("--name: '%s' is reserved by C or by trundle's headers", text);
    }
    return option_text(option, text);
}

/* ---- Initialisers ---- */

/* A field that is left out is zero. */
static void write_field(struct oven *oven, const char *field, int64_t value) {
    char text[80];
    if (value == 0) {
        return;
    }
    int length = snprintf(text, sizeof text, " .%s = %" PRId64 ",", field, value);
    if (oven->column + length > LINE_WIDTH - 3) {
        oven->column = fprintf(oven->out, "\n       ") - 1;
    }
    oven->column += fprintf(oven->out, "%s", text);
}

#define FIELD(record, field) write_field(oven, #field, (record)->field)

static void start_line(struct oven *oven, const char *text) {
    oven->column = fprintf(oven->out, "\n%s", text) - 1;
}

/* C has no empty braces, so the first field is always written. */
#define START_RECORD(opening, record, field)                                                       \
    (start_line(oven, opening),                                                                    \
     oven->column += fprintf(oven->out, " ." #field " = %" PRId64 ",", (int64_t)(record)->field))

static void end_record(struct oven *oven) {
    fputs(" },", oven->out);
}

static void write_pointer(struct oven *oven, const char *field) {
    fprintf(oven->out, "\n        .%s = %s_%s,", field, oven->name, field);
    oven->column = LINE_WIDTH;
}

static void start_array(struct oven *oven, const char *type, const char *field) {
    fprintf(oven->out, "\nstatic const %s %s_%s[] = {", type, oven->name, field);
}

static void end_array(struct oven *oven) {
    fputs("\n};\n", oven->out);
}

/* ---- The scene ---- */

static void write_points(struct oven *oven, const char *field, const trundle_point *points,
                         uint32_t count) {
    start_array(oven, "trundle_point", field);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(oven->out, "%s{%" PRId32 ", %" PRId32 "},", i % 3 ? " " : "\n    ", points[i].x,
                points[i].y);
    }
    end_array(oven);
}

static void write_waves(struct oven *oven, const trundle_ground *ground) {
    start_array(oven, "trundle_wave", "waves");
    for (const trundle_wave *wave = ground->waves; wave < ground->waves + ground->count; wave++) {
        START_RECORD("    {", wave, amplitude);
        FIELD(wave, wavenumber);
        FIELD(wave, phase);
        end_record(oven);
    }
    end_array(oven);
}

static void write_pieces(struct oven *oven, const trundle_prepared *prepared) {
    start_array(oven, "trundle_piece", "pieces");
    for (uint32_t i = 0; i < prepared->piece_count; i++) {
        const trundle_piece *piece = &prepared->pieces[i];
        START_RECORD("    {", piece, length);
        FIELD(piece, x);
        FIELD(piece, y);
        FIELD(piece, u);
        FIELD(piece, v);
        FIELD(piece, slope);
        FIELD(piece, x_low);
        FIELD(piece, y_low);
        FIELD(piece, slope_shift);
        FIELD(piece, shape);
        end_record(oven);
    }
    end_array(oven);
}

static void write_prepared_wave(struct oven *oven, const trundle_prepared_wave *wave,
                                uint32_t index) {
    char opening[40];
    snprintf(opening, sizeof opening, "        .waves[%" PRIu32 "] = {", index);
    START_RECORD(opening, wave, height);
    FIELD(wave, phase);
    FIELD(wave, rate_high);
    FIELD(wave, rate_low);
    FIELD(wave, slope);
    FIELD(wave, bend);
    end_record(oven);
}

static void write_prepared(struct oven *oven, const trundle_scene *scene) {
    const trundle_prepared *prepared = &scene->prepared;
    START_RECORD("    .prepared = {", prepared, format);
    FIELD(prepared, shift);
    FIELD(prepared, piece_count);
    FIELD(prepared, max_slope);
    FIELD(prepared, max_curvature);
    FIELD(prepared, reach);
    FIELD(prepared, noise);
    FIELD(prepared, grain);
    FIELD(prepared, single_peak);
    FIELD(prepared, last_step);
    FIELD(prepared, first_guess);
    FIELD(prepared, wheelbase_squared);
    if (prepared->piece_count) {
        write_pointer(oven, "pieces");
    }
    for (uint32_t i = 0; scene->ground.waves && i < scene->ground.count; i++) {
        write_prepared_wave(oven, &prepared->waves[i], i);
    }
    end_record(oven);
}

static void write_scene(struct oven *oven, const trundle_scene *scene, bool is_profile) {
    const trundle_ground *ground = &scene->ground;
    const trundle_vehicle *vehicle = &scene->vehicle;
    fprintf(oven->out, "\nconst trundle_scene %s = {", oven->name);
    start_line(oven, is_profile ? "    .ground = { .kind = &trundle_profile_kind,"
                                : "    .ground = { .kind = &trundle_waves_kind,");
    FIELD(ground, count);
    write_pointer(oven, is_profile ? "points" : "waves");
    end_record(oven);

    START_RECORD("    .vehicle = {", vehicle, radius);
    FIELD(vehicle, wheelbase);
    FIELD(vehicle, track);
    FIELD(vehicle, underside_count);
    if (vehicle->underside_count) {
        write_pointer(oven, "underside");
    }
    end_record(oven);

    write_prepared(oven, scene);
    end_array(oven);
}

static void write_preface(const struct oven *oven, const struct job *job) {
    FILE *out = oven->out;
    const char *name = oven->name;
    fputs("/* Written by `trundle bake`. Bake it again rather than edit it.\n", out);
    write_comment_line(out, "Ground", job->ground_name);
    write_comment_line(out, "Vehicle", job->vehicle_name);
    fprintf(
        out,
        " */\n#include <trundle/trundle.h>\n\n"
        "#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= %d && %d <= TRUNDLE_BAKE_FORMAT)\n"
        "#error \"This release of trundle cannot read baked format %d: run trundle bake again\"\n"
        "#endif\n\n",
        TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT);
    fprintf(out,
            "/* Declare these where you use them. The scene needs no trundle_prepare. */\n"
            "extern const trundle_scene %s;\n"
            "extern const int64_t %s_origin_x, %s_origin_y;\n\n",
            name, name, name);
    fprintf(out,
            "/* Whole metres: add them to the scene's x and y for the file's own coordinates. */\n"
            "const int64_t %s_origin_x = %" PRId64 ";\n"
            "const int64_t %s_origin_y = %" PRId64 ";\n",
            name, job->origin_x, name, job->origin_y);
}

static void write_file(struct oven *oven, const struct job *job) {
    const trundle_scene *scene = job->scene;
    write_preface(oven, job);
    if (job_has_profile(job)) {
        write_points(oven, "points", scene->ground.points, scene->ground.count);
        write_pieces(oven, &scene->prepared);
    } else {
        write_waves(oven, &scene->ground);
    }
    if (scene->vehicle.underside_count) {
        write_points(oven, "underside", scene->vehicle.underside, scene->vehicle.underside_count);
    }
    write_scene(oven, scene, job_has_profile(job));
}

int bake_command(int argc, char **argv) {
    const char *path = NULL;
    int bits = BITS_32;
    struct oven oven = {.name = "baked_scene"};
    const struct option_spec options[] = {
        {"out", "FILE.c", "Write here, not to standard output", option_text, &path},
        {"name", "NAME", "The scene's name in C (default baked_scene)", option_name, &oven.name},
        {"bits", BITS_CHOICES, "For each height of a surface (default 32, which is exact)",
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
    struct job job;
    if (!request_parse(&request, &command, argc, argv)) {
        return EXIT_TROUBLE;
    }
    if (request.surface.name) {
        return bake_surface(&request, oven.name, bits, path);
    }
    if ((bits != BITS_32 && !fail("--bits is for a --surface")) || !job_open(&job, &request)) {
        return EXIT_TROUBLE;
    }
    struct output output;
    bool done = output_open(&output, path);
    if (done) {
        oven.out = output.stream;
        write_file(&oven, &job);
        done = output_commit(&output);
    }
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
