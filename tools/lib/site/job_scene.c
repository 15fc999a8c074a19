#include "lib/site/job.h"

#include <stdlib.h>
#include <string.h>

struct owned_scene {
    trundle_scene scene; /* first, so that the two share an address */
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_piece *pieces;
    trundle_point underside[];
};

/* Pages that the core never writes cost nothing, so ask for the worst case. Where addresses are
 * short, settle for less: most profiles need under half. Other grounds need none. */
static trundle_piece *allocate_pieces(const trundle_ground *ground, uint32_t paths,
                                      uint32_t *capacity) {
    *capacity =
        ground->kind == &trundle_profile_kind ? paths * TRUNDLE_PIECES_FOR(ground->count) : 0;
    for (; *capacity > 0; *capacity /= 2) {
        trundle_piece *pieces = reallocarray(NULL, *capacity, sizeof *pieces);
        if (pieces) {
            return pieces;
        }
    }
    return NULL;
}

static bool was_prepared(trundle_status status, struct diagnostics *diagnostics) {
    if (status == TRUNDLE_TOO_FEW_PIECES) {
        return diag_no_memory(diagnostics);
    }
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s", trundle_status_text(status));
}

static bool prepare(struct owned_scene *owned, trundle_ground ground, trundle_vehicle vehicle,
                    struct diagnostics *diagnostics) {
    if (ground.waves && ground.count <= TRUNDLE_MAX_WAVES) {
        ground.waves = memcpy(owned->waves, ground.waves, ground.count * sizeof *ground.waves);
    }
    if (vehicle.underside) {
        vehicle.underside = memcpy(owned->underside, vehicle.underside,
                                   vehicle.underside_count * sizeof *vehicle.underside);
    }
    uint32_t capacity = 0;
    owned->pieces = allocate_pieces(&ground, vehicle.front_radius ? 2 : 1, &capacity);
    return was_prepared(trundle_prepare(&owned->scene, &ground, &vehicle, owned->pieces, capacity),
                        diagnostics);
}

trundle_scene *scene_create(const trundle_ground *ground, const trundle_vehicle *vehicle,
                            struct diagnostics *diagnostics) {
    struct owned_scene *owned = diag_allocate(
        diagnostics, 1, sizeof *owned + vehicle->underside_count * sizeof(trundle_point));
    if (!owned) {
        return NULL;
    }
    if (prepare(owned, *ground, *vehicle, diagnostics)) {
        return &owned->scene;
    }
    scene_destroy(&owned->scene);
    return NULL;
}

void scene_destroy(trundle_scene *scene) {
    struct owned_scene *owned = (struct owned_scene *)scene;
    if (owned) {
        free(owned->pieces);
    }
    free(owned);
}

struct owned_train {
    trundle_train train; /* first, so that the two share an address */
    trundle_piece *pieces;
};

trundle_train *train_create(const trundle_scene *scene, const struct rig *rig,
                            struct diagnostics *diagnostics) {
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS] = {{.radius = 0}};
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
    }
    struct owned_train *owned = diag_allocate(diagnostics, 1, sizeof *owned);
    if (!owned) {
        return NULL;
    }
    uint32_t capacity = 0;
    owned->pieces = allocate_pieces(&scene->ground, rig->trailer_count, &capacity);
    if (was_prepared(trundle_train_prepare(&owned->train, scene, trailers, rig->trailer_count,
                                           owned->pieces, capacity),
                     diagnostics)) {
        return &owned->train;
    }
    train_destroy(&owned->train);
    return NULL;
}

void train_destroy(trundle_train *train) {
    struct owned_train *owned = (struct owned_train *)train;
    if (owned) {
        free(owned->pieces);
    }
    free(owned);
}
