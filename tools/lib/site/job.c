#include "lib/site/job.h"

#include "lib/base/text.h"
#include "lib/site/job_steps.h"
#include "lib/site/made_surfaces.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Loading ---- */

static bool load_line(struct job *job, struct diagnostics *diagnostics) {
    const char *name = job->request.profile;
    if (name && made_surface_named(name) && access(name, F_OK) != 0) {
        return diag_fail(diagnostics, "'%s' is a surface; give it as {surface}", name);
    }
    const struct vehicle_sizes *sizes = &job->rig->vehicle.sizes;
    job->unrounded.radius = decimal_to_double(sizes->radius.metres);
    job->unrounded.front_radius =
        decimal_to_double((sizes->front_radius.given ? sizes->front_radius : sizes->radius).metres);
    job->unrounded.wheelbase = decimal_to_double(sizes->wheelbase.metres);
    job->unrounded.track = decimal_to_double(sizes->track.metres);

    trundle_vehicle vehicle = vehicle_rounded(&job->rig->vehicle);
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_ground ground;
    if (!job_load_ground(job, waves, &ground, diagnostics)) {
        return false;
    }
    const struct unit *read = job->profile.reading.units[0];
    if (job->request.follows_feet && !job->request.output_unit && unit_is_foot(read)) {
        job->unit = job->request.output_unit = read;
    }
    job->scene = scene_create(&ground, &vehicle, diagnostics);
    job->train = job->scene ? train_create(job->scene, job->rig, diagnostics) : NULL;
    return job->train && job_load_positions(job, diagnostics);
}

static bool load(struct job *job, struct diagnostics *diagnostics) {
    job->rig = malloc(sizeof *job->rig);
    job->notes = malloc(sizeof *job->notes);
    if (!job->rig || !job->notes) {
        return diag_no_memory(diagnostics);
    }
    const struct request *request = &job->request;
    if (request->loaded_rig) {
        *job->rig = *request->loaded_rig;
    } else if (!rig_load(job->rig, &request->vehicle, diagnostics)) {
        return false;
    }
    if (!request_agrees(request, diagnostics) ||
        !(request_has_surface(request) ? job_load_surface : load_line)(job, diagnostics)) {
        return false;
    }
    job->vehicle_name = job->rig->name;
    return (job->ground_name && text_make_printable(job->ground_name)) ||
           diag_no_memory(diagnostics);
}

bool job_load(struct job *job, const struct request *request, struct diagnostics *diagnostics) {
    *job = (struct job){.request = *request,
                        .unit = request->output_unit ? request->output_unit : unit_metre};
    if (!load(job, diagnostics)) {
        job_free(job);
        return false;
    }
    *job->notes = *diagnostics;
    return true;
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
    whole.loaded_rig = rig ? &rig->rig : NULL;
    if (!job_load(job, &whole, diagnostics)) {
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
    free(job->poses);
    free(job->points);
    free(job->unrounded.points);
    free(job->ground_name);
    free(job->rig);
    free(job->notes);
    *job = (struct job){.scene = NULL};
}

bool job_has_profile(const struct job *job) {
    return job->scene && job->scene->ground.kind == &trundle_profile_kind;
}

/* ---- Placing ---- */

trundle_status job_place(const struct job *job, trundle_odometer *odometer, trundle_q48 position,
                         const trundle_observer *observer, trundle_pose *pose) {
    const trundle_scene *scene = job->scene;
    bool bisect = job->request.solver == SOLVER_BISECT;
    if (job->request.by == BY_DISTANCE) {
        return bisect ? trundle_bisect_at_distance(scene, odometer, position, observer, pose)
                      : trundle_place_at_distance(scene, odometer, position, pose);
    }
    if (position < Q16_MIN || position > Q16_MAX) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    q16 x = (q16)position;
    if (job->request.by == BY_CONTACT) {
        return bisect ? trundle_bisect_at_contact(scene, x, observer, pose)
                      : trundle_place_at_contact(scene, x, pose);
    }
    return bisect ? trundle_bisect(scene, x, observer, pose) : trundle_place(scene, x, pose);
}

bool job_explain_position(const struct job *job, trundle_q48 position, trundle_status status,
                          struct diagnostics *diagnostics) {
    struct number_text at = job_position_text(job, position);
    if (status != TRUNDLE_OUT_OF_SPAN) {
        return diag_fail(diagnostics, "at %s %s: %s", at.text, job->unit->name,
                         trundle_status_text(status));
    }
    return diag_fail(
        diagnostics,
        "position %s %s is out of range: the whole vehicle must stay within 32768 m of "
        "station %" PRId64 " m",
        at.text, job->unit->name, job->origin_x);
}

/* ---- Between the file's coordinates and local ones ---- */

static trundle_q48 position_origin(const struct job *job) {
    return job->request.by == BY_DISTANCE ? -job->start_distance : job->origin_x * Q16_ONE;
}

trundle_q48 job_local_x(const struct job *job, struct decimal station) {
    return decimal_to_wide(station) - job->origin_x * Q16_ONE;
}

trundle_q48 job_local_position(const struct job *job, struct decimal position) {
    return decimal_to_wide(position) - position_origin(job);
}

struct number_text job_x_text(const struct job *job, trundle_q48 x) {
    return job_length_text(job, x + job->origin_x * Q16_ONE);
}

struct number_text job_y_text(const struct job *job, trundle_q48 y) {
    return job_length_text(job, y + job->origin_y * Q16_ONE);
}

struct number_text job_position_text(const struct job *job, trundle_q48 position) {
    return job_length_text(job, position + position_origin(job));
}

struct number_text job_length_text(const struct job *job, trundle_q48 length) {
    return wide_text(length, job->unit);
}

double job_x_shown(const struct job *job, double x) {
    return job_length_shown(job, x + (double)job->origin_x);
}

double job_y_shown(const struct job *job, double y) {
    return job_length_shown(job, y + (double)job->origin_y);
}

double job_length_shown(const struct job *job, double metres) {
    return metres / unit_in_metres(job->unit);
}
