#include "common/builtin.h"
#include "common/profile_file.h"
#include "lib/scene/job_steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A profile that lies within this many metres of 0 keeps its own coordinates. */
enum { NEAR_ORIGIN = 16384 };

/* ---- Waves ---- */

static char *describe_waves(const struct wave_request *waves, uint32_t count) {
    char *name = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&name, &size);
    if (!text) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        double phase = decimal_to_double(waves[i].phase);
        fprintf(text, "%s%s sin(", i ? " + " : "", decimal_text(waves[i].amplitude).text);
        if (decimal_compare(waves[i].wavenumber, (struct decimal){1, 0}) != 0) {
            fprintf(text, "%s ", decimal_text(waves[i].wavenumber).text);
        }
        fputc('x', text);
        if (phase != 0) {
            fprintf(text, " %c %.10g", phase < 0 ? '-' : '+', fabs(phase));
        }
        fputc(')', text);
    }
    fclose(text);
    return name;
}

/* Waves keep their origin: to move it would round their phases again, and so change the ground. */
static bool load_waves(struct job *job, trundle_wave *waves, trundle_ground *ground) {
    struct wave_request classic = {.wavenumber = {1, 0}};
    length_parse("0.5", &classic.amplitude);
    const struct wave_request *asked = job->request.wave_count ? job->request.waves : &classic;
    uint32_t count = job->request.wave_count ? job->request.wave_count : 1;
    for (uint32_t i = 0; i < count; i++) {
        waves[i] = (trundle_wave){.amplitude = decimal_to_q16(asked[i].amplitude),
                                  .wavenumber = decimal_to_q16(asked[i].wavenumber),
                                  .phase = decimal_to_q16(asked[i].phase)};
        if (waves[i].phase != decimal_to_wide(asked[i].phase)) {
            return fail("--wave: the phase must be within 32768 radians of 0");
        }
        job->unrounded.waves[i].amplitude = decimal_to_double(asked[i].amplitude);
        job->unrounded.waves[i].wavenumber = decimal_to_double(asked[i].wavenumber);
        job->unrounded.waves[i].phase = decimal_to_double(asked[i].phase);
    }
    *ground = (trundle_ground){.kind = &trundle_waves_kind, .waves = waves, .count = count};
    length_parse("6.283185307179586477", &job->to);
    job->ground_name = describe_waves(asked, count);
    return true;
}

/* ---- Profiles ---- */

/* The ground that the vehicle can touch from the positions asked for, with room for it to grow. */
static void set_window(struct section *section, const struct request *request,
                       const trundle_vehicle *vehicle) {
    trundle_q48 reach = vehicle->wheelbase;
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        trundle_q48 extent = llabs(vehicle->underside[i].x) + vehicle->underside[i].y;
        reach = extent > reach ? extent : reach;
    }
    struct decimal margin = decimal_from_wide(reach + 4 * (trundle_q48)vehicle->radius);
    margin.whole += 100;
    if (request->by == BY_DISTANCE) {
        return;
    }
    section->window_from = request->at.given ? request->at : request->from;
    section->window_to = request->at.given ? request->at : request->to;
    section->window_from.metres = decimal_subtract(section->window_from.metres, margin);
    section->window_to.metres = decimal_add(section->window_to.metres, margin);
}

static int64_t origin_between(trundle_q48 least, trundle_q48 most) {
    const trundle_q48 near = (trundle_q48)NEAR_ORIGIN * Q16_ONE;
    return least >= -near && most <= near ? 0 : (least + most) / 2 / Q16_ONE;
}

static bool choose_origin(struct job *job, const struct section *section) {
    const struct section_point *points = section->points;
    trundle_q48 lowest = points[0].y;
    trundle_q48 highest = points[0].y;
    for (size_t i = 1; i < section->count; i++) {
        lowest = points[i].y < lowest ? points[i].y : lowest;
        highest = points[i].y > highest ? points[i].y : highest;
    }
    job->origin_x = origin_between(points[0].x, points[section->count - 1].x);
    job->origin_y = origin_between(lowest, highest);
    return highest - lowest <= (trundle_q48)SECTION_MAX_SPAN * Q16_ONE ||
           fail_at(section->file, 0,
                   "the elevations span more than %d km; if their unit is wrong, give --units",
                   SECTION_MAX_SPAN / 1000);
}

static bool narrow(struct job *job, const struct section *section) {
    job->points = calloc(section->count, sizeof *job->points);
    if (job->request.keep_unrounded_points) {
        job->unrounded.points = calloc(section->count, sizeof *job->unrounded.points);
    }
    if (!job->points || (job->request.keep_unrounded_points && !job->unrounded.points)) {
        return fail("out of memory");
    }
    for (size_t i = 0; i < section->count; i++) {
        const struct section_point *wide = &section->points[i];
        trundle_point point = {(q16)(wide->x - job->origin_x * Q16_ONE),
                               (q16)(wide->y - job->origin_y * Q16_ONE)};
        job->points[i] = point;
        if (job->unrounded.points) {
            job->unrounded.points[i] =
                (struct unrounded_point){(double)point.x / Q16_ONE + wide->x_error,
                                         (double)point.y / Q16_ONE + wide->y_error};
        }
    }
    return true;
}

static bool load_profile(struct job *job, const trundle_vehicle *vehicle, trundle_ground *ground) {
    struct text_file *file = builtin_or_file(&builtin_grounds, job->request.profile);
    if (!file) {
        return false;
    }
    struct section section = {.count = 0};
    set_window(&section, &job->request, vehicle);
    bool loaded = profile_read(file, &job->request.format, &section) &&
                  choose_origin(job, &section) && narrow(job, &section);
    if (loaded && section.is_piece) {
        note_at(section.file, 0,
                "too long to hold whole, so this is its piece from %s to %s m, and spin counts "
                "from there",
                wide_text(section.points[0].x, unit_metre).text,
                wide_text(section.points[section.count - 1].x, unit_metre).text);
    }
    *ground = (trundle_ground){
        .kind = &trundle_profile_kind, .points = job->points, .count = (uint32_t)section.count};
    job->from = section.first;
    job->to = section.last;
    job->ground_name = strdup(text_file_name(file));
    section_free(&section);
    text_file_close(file);
    return loaded;
}

bool job_load_ground(struct job *job, const trundle_vehicle *vehicle,
                     trundle_wave waves[TRUNDLE_MAX_WAVES], trundle_ground *ground) {
    return job->request.profile ? load_profile(job, vehicle, ground)
                                : load_waves(job, waves, ground);
}
