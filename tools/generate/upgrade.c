/* Prints, in today's format, the scene of format 1 that tools/upgrade-baked links with it. */
#include "lib/site/baked_scene.h"

#include "format_1.h"

#include <stdlib.h>

#undef trundle_scene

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
        status = write_baked_scene(stdout, &train, trundle_old.name, *trundle_old.origin_x,
                                   *trundle_old.origin_y);
    }
    free(pieces);
    if (status != TRUNDLE_OK) {
        fprintf(stderr, "trundle: %s\n", trundle_status_text(status));
    }
    return status != TRUNDLE_OK || fflush(stdout) != 0;
}
