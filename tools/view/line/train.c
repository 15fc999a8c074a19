#include "view/line/train.h"

#include <stdlib.h>

struct train_block {
    trundle_train train;
    trundle_piece pieces[];
};

trundle_train *train_create(const trundle_scene *scene, const struct rig *rig,
                            struct diagnostics *diagnostics) {
    const size_t capacity = rig->trailer_count * TRUNDLE_PIECES_FOR((size_t)scene->ground.count);
    struct train_block *block = capacity < (SIZE_MAX - sizeof *block) / sizeof(trundle_piece)
                                    ? malloc(sizeof *block + capacity * sizeof(trundle_piece))
                                    : NULL;
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    if (block == NULL) {
        (void)diag_no_memory(diagnostics);
        return NULL;
    }
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
    }
    const trundle_status status = trundle_train_prepare(
        &block->train, scene, trailers, rig->trailer_count, block->pieces, (uint32_t)capacity);
    if (status != TRUNDLE_OK) {
        (void)diag_fail(diagnostics, "%s: %s", rig->name, trundle_status_text(status));
        free(block);
        return NULL;
    }
    return &block->train;
}
