/* `trundle bake`: a prepared scene as const C data. */
#include "cli/bake_surface.h"
#include "cli/c_comment.h"
#include "cli/commands.h"
#include "lib/base/text.h"
#include "options/output.h"
#include "options/shared.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

enum { MAX_NAME = 48 };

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

/* ---- The file ---- */

static void write_preface(FILE *out, const char *name, const struct job *job) {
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

static bool write_file(FILE *out, const char *name, const struct job *job) {
    write_preface(out, name, job);
    trundle_status status = trundle_bake(job->train, name, &(trundle_writer){write_text, out});
    fputs("\n#ifdef __cplusplus\n}\n#endif\n", out);
    return status == TRUNDLE_OK || fail("%s", trundle_status_text(status));
}

int bake_command(int argc, char **argv) {
    const char *path = NULL;
    int bits = BITS_32;
    const char *name = "baked_scene";
    const struct option_spec options[] = {
        {"out", "FILE.c", "Write here, not to standard output", option_text, &path},
        {"name", "NAME", "The scene's name in C (default baked_scene)", option_name, &name},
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
        return bake_surface(&request, name, bits, path);
    }
    if ((bits != BITS_32 && !fail("--bits is for a --surface")) || !job_open(&job, &request)) {
        return EXIT_TROUBLE;
    }
    struct output output;
    bool done = output_open(&output, path);
    if (done) {
        done = write_file(output.stream, name, &job);
        if (done) {
            done = output_commit(&output);
        } else {
            output_abandon(&output);
        }
    }
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
