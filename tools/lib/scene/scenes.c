#include "lib/scene/scenes.h"

#include <stdlib.h>
#include <string.h>

struct owned_scene {
    trundle_scene scene; /* first, so that the two share an address */
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_piece *pieces;
    trundle_point *points; /* NULL if they are borrowed */
    trundle_point underside[];
};

/* Pages that the core never writes cost nothing, so ask for the worst case of two paths. Where
 * addresses are short, settle for less: most profiles need under half. */
static trundle_piece *allocate_pieces(uint32_t point_count, uint32_t *capacity) {
    for (*capacity = 2 * TRUNDLE_PIECES_FOR(point_count); *capacity > point_count; *capacity /= 2) {
        trundle_piece *pieces = reallocarray(NULL, *capacity, sizeof *pieces);
        if (pieces) {
            return pieces;
        }
    }
    return NULL;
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
    if (ground.kind == &trundle_profile_kind) {
        owned->pieces = allocate_pieces(ground.count, &capacity);
        if (!owned->pieces) {
            return diag_no_memory(diagnostics);
        }
    }
    trundle_status status =
        trundle_prepare(&owned->scene, &ground, &vehicle, owned->pieces, capacity);
    if (status == TRUNDLE_TOO_FEW_PIECES) {
        return diag_no_memory(diagnostics);
    }
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s", trundle_status_text(status));
}

trundle_scene *scene_create(const trundle_ground *ground, const trundle_vehicle *vehicle,
                            struct diagnostics *diagnostics) {
    struct owned_scene *owned =
        calloc(1, sizeof *owned + vehicle->underside_count * sizeof(trundle_point));
    if (!owned) {
        (void)diag_no_memory(diagnostics);
        return NULL;
    }
    if (prepare(owned, *ground, *vehicle, diagnostics)) {
        return &owned->scene;
    }
    scene_destroy(&owned->scene);
    return NULL;
}

static trundle_scene *mirror_waves(const trundle_scene *scene, struct diagnostics *diagnostics) {
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_ground ground = scene->ground;
    for (uint32_t i = 0; i < ground.count; i++) {
        waves[i] = ground.waves[i];
        waves[i].wavenumber = -waves[i].wavenumber;
    }
    ground.waves = waves;
    return scene_create(&ground, &scene->vehicle, diagnostics);
}

static trundle_scene *mirror_profile(const trundle_scene *scene, struct diagnostics *diagnostics) {
    trundle_ground ground = scene->ground;
    trundle_point *points = reallocarray(NULL, ground.count, sizeof *points);
    if (!points) {
        (void)diag_no_memory(diagnostics);
        return NULL;
    }
    for (uint32_t i = 0; i < ground.count; i++) {
        trundle_point point = ground.points[ground.count - 1 - i];
        points[i] = (trundle_point){q16_sub(0, point.x), point.y};
    }
    ground.points = points;
    trundle_scene *mirrored = scene_create(&ground, &scene->vehicle, diagnostics);
    if (mirrored) {
        ((struct owned_scene *)mirrored)->points = points;
    } else {
        free(points);
    }
    return mirrored;
}

trundle_scene *scene_create_mirrored(const trundle_scene *scene, struct diagnostics *diagnostics) {
    return scene->ground.kind == &trundle_profile_kind ? mirror_profile(scene, diagnostics)
                                                       : mirror_waves(scene, diagnostics);
}

void scene_destroy(trundle_scene *scene) {
    struct owned_scene *owned = (struct owned_scene *)scene;
    if (!owned) {
        return;
    }
    free(owned->pieces);
    free(owned->points);
    free(owned);
}
