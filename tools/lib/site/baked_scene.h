/* A scene along a line as a file of C, after its opening comment. It needs nothing but the core,
 * since tools/upgrade-baked compiles it too. */
#ifndef SITE_BAKED_SCENE_H
#define SITE_BAKED_SCENE_H

#include <inttypes.h>
#include <stdio.h>
#include <trundle/trundle.h>

static inline void write_to_stream(void *stream, const char *text) {
    fputs(text, stream);
}

static inline trundle_status write_baked_scene(FILE *out, const trundle_train *train,
                                               const char *name, int64_t origin_x,
                                               int64_t origin_y) {
    fprintf(
        out,
        "#include <trundle/trundle.h>\n\n"
        "#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= %d && %d <= TRUNDLE_BAKE_FORMAT)\n"
        "#error \"This release of trundle cannot read baked format %d: run trundle bake again\"\n"
        "#endif\n\n"
        "/* Declare what is `extern` here where you use it. Nothing needs preparing. */\n"
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
        "extern const int64_t %s_origin_x, %s_origin_y;\n\n"
        "/* Whole metres: add them to the scene's x and y for the file's own coordinates. */\n"
        "const int64_t %s_origin_x = %" PRId64 ";\nconst int64_t %s_origin_y = %" PRId64 ";\n",
        TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT, name, name, name, origin_x,
        name, origin_y);
    trundle_status status = trundle_bake(train, name, &(trundle_writer){write_to_stream, out});
    fputs("\n#ifdef __cplusplus\n}\n#endif\n", out);
    return status;
}

#endif
