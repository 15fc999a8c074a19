/* Prints, in today's format, the scene of format 1 that tools/upgrade-baked links with it. */
#include "format_1.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#undef trundle_scene

static void write_text(void *stream, const char *text) {
    fputs(text, stream);
}

static trundle_status write_file(const trundle_train *train) {
    const char *name = trundle_old.name;
    printf("#include <trundle/trundle.h>\n\n"
           "#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= %d && %d <= TRUNDLE_BAKE_FORMAT)\n"
           "#error \"This release of trundle cannot read this scene: run tools/upgrade-baked\"\n"
           "#endif\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
           TRUNDLE_BAKE_FORMAT, TRUNDLE_BAKE_FORMAT);
    printf("/* Whole metres: add them to the scene's x and y for the file's own coordinates. */\n"
           "extern const int64_t %s_origin_x, %s_origin_y;\n"
           "const int64_t %s_origin_x = %" PRId64 ";\nconst int64_t %s_origin_y = %" PRId64 ";\n",
           name, name, name, *trundle_old.origin_x, name, *trundle_old.origin_y);
    const trundle_status status = trundle_bake(train, name, &(trundle_writer){write_text, stdout});
    fputs("\n#ifdef __cplusplus\n}\n#endif\n", stdout);
    return status;
}

int main(void) {
    const trundle_old_scene *old = trundle_old.scene;
    const uint32_t capacity = TRUNDLE_PIECES_FOR(old->ground.count);
    trundle_piece *pieces = calloc(capacity, sizeof *pieces);
    trundle_scene scene;
    trundle_train train;
    trundle_status status = trundle_prepare(&scene, &old->ground, &old->vehicle, pieces, capacity);
    if (status == TRUNDLE_OK) {
        status = trundle_train_prepare(&train, &scene, NULL, 0, NULL, 0);
    }
    if (status == TRUNDLE_OK) {
        status = write_file(&train);
    }
    free(pieces);
    if (status != TRUNDLE_OK) {
        fprintf(stderr, "trundle: %s\n", trundle_status_text(status));
    }
    return status != TRUNDLE_OK || fflush(stdout) != 0;
}
