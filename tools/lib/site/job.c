#include "lib/site/job.h"

#include "lib/base/text.h"

/* ---- Loading ---- */

static bool load(struct job *job, const struct request *request, const struct rig *rig,
                 struct diagnostics *diagnostics) {
    *job = (struct job){.request = *request,
                        .rig = rig ? g_memdup2(rig, sizeof *rig) : g_new(struct rig, 1),
                        .unit = request->output_unit ? request->output_unit : unit_metre};
    if ((!rig && !rig_load(job->rig, &request->vehicle, diagnostics)) ||
        !request_agrees(request, diagnostics) ||
        !(request_has_surface(request) ? job_load_surface : job_load_line)(job, diagnostics)) {
        job_free(job);
        return false;
    }
    text_make_printable(job->ground_name);
    job->vehicle_name = job->rig->name;
    job->notes = g_memdup2(diagnostics, sizeof *diagnostics);
    return true;
}

bool job_load(struct job *job, const struct request *request, struct diagnostics *diagnostics) {
    return load(job, request, NULL, diagnostics);
}

bool job_load_on(struct job *job, const struct site *site, const struct loaded_rig *rig,
                 const struct request *request, struct diagnostics *diagnostics) {
    const struct request *ground = &site->request;
    struct request whole = *request;
    memcpy(whole.waves, ground->waves, sizeof whole.waves);
    whole.wave_count = ground->wave_count;
    whole.profile = ground->profile;
    whole.formula = ground->formula;
    whole.surface.name = ground->surface.name;
    whole.format = ground->format;
    whole.ends = ground->ends;
    whole.source = ground->source;
    whole.loaded_surface = ground->loaded_surface;
    if (!request->at.given) {
        whole.from = request->from.given ? request->from : ground->from;
        whole.to = request->to.given ? request->to : ground->to;
    }
    if (!load(job, &whole, rig ? &rig->rig : NULL, diagnostics)) {
        return false;
    }
    diag_keep_notes(job->notes, &site->notes);
    if (rig) {
        diag_keep_notes(job->notes, &rig->notes);
    }
    return true;
}

void job_free(struct job *job) {
    train_destroy(job->train);
    scene_destroy(job->scene);
    profile_free(&job->profile);
    if (!job->request.loaded_surface) {
        surface_free(&job->surface);
    }
    free(job->walls.points);
    free(job->walls.rings);
    free(job->poses);
    free(job->points);
    free(job->unrounded.points);
    free(job->ground_name);
    free(job->rig);
    free(job->notes);
    *job = (struct job){.scene = NULL};
}

/* ---- Scenes and trains along a line, which own their memory ---- */

struct owned_scene {
    trundle_scene scene; /* first, so that the two share an address */
    trundle_piece *pieces;
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_point underside[];
};

struct owned_train {
    trundle_train train; /* the same */
    trundle_piece *pieces;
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

trundle_scene *scene_create(const trundle_ground *ground, const trundle_vehicle *vehicle,
                            struct diagnostics *diagnostics) {
    const size_t outline_size = vehicle->underside_count * sizeof *vehicle->underside;
    struct owned_scene *owned = g_malloc0(sizeof *owned + outline_size);
    trundle_ground own_ground = *ground;
    trundle_vehicle own_vehicle = *vehicle;
    if (ground->waves && ground->count <= TRUNDLE_MAX_WAVES) {
        own_ground.waves =
            memcpy(owned->waves, ground->waves, ground->count * sizeof *owned->waves);
    }
    if (vehicle->underside) {
        own_vehicle.underside = memcpy(owned->underside, vehicle->underside, outline_size);
    }
    uint32_t room = 0;
    owned->pieces = allocate_pieces(ground, vehicle->front_radius ? 2 : 1, &room);
    if (was_prepared(trundle_prepare(&owned->scene, &own_ground, &own_vehicle, owned->pieces, room),
                     diagnostics)) {
        return &owned->scene;
    }
    scene_destroy(&owned->scene);
    return NULL;
}

trundle_train *train_create(const trundle_scene *scene, const struct rig *rig,
                            struct diagnostics *diagnostics) {
    struct owned_train *owned = g_new0(struct owned_train, 1);
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS] = {{.radius = 0}};
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
    }
    uint32_t room = 0;
    owned->pieces = allocate_pieces(&scene->ground, rig->trailer_count, &room);
    if (was_prepared(trundle_train_prepare(&owned->train, scene, trailers, rig->trailer_count,
                                           owned->pieces, room),
                     diagnostics)) {
        return &owned->train;
    }
    train_destroy(&owned->train);
    return NULL;
}

void scene_destroy(trundle_scene *scene) {
    free(scene ? ((struct owned_scene *)scene)->pieces : NULL);
    g_free(scene);
}

void train_destroy(trundle_train *train) {
    free(train ? ((struct owned_train *)train)->pieces : NULL);
    g_free(train);
}
