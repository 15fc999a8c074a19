#include "cli/check/ceiling.h"

#include "lib/base/text.h"
#include "lib/read/format.h"

#include <stdlib.h>
#include <string.h>

bool ceiling_read(const char *path, const char *columns, const struct read_options *of_ground,
                  struct profile *ceiling, struct diagnostics *diagnostics) {
    struct read_options options = {.units = {of_ground->units[0], of_ground->units[1]},
                                   .columns = columns,
                                   .decimal_mark = of_ground->decimal_mark,
                                   .skip_missing = of_ground->skip_missing};
    struct source source;
    if (!source_open(&source, path, diagnostics)) {
        return false;
    }
    bool read = profile_read(&source, &options, ceiling, diagnostics);
    source_close(&source);
    if (!read && strstr(diagnostics->error, "--columns")) {
        text_append(diagnostics->error, sizeof diagnostics->error,
                    " (for a ceiling, that option is --ceiling-columns)");
    }
    return read;
}

static bool has_heights(const struct check_result *result, struct diagnostics *diagnostics) {
    for (uint32_t i = 0; i <= result->request.train.trailer_count; i++) {
        if (result->request.train.heights[i] > 0) {
            continue;
        }
        const char *name = body_of(result, i)->name;
        return i == 0 ? diag_fail(diagnostics, "a {ceiling} needs the height of %s: give {height}",
                                  name)
                      : diag_fail(diagnostics,
                                  "a {ceiling} needs the height of %s: add 'height = LENGTH' to "
                                  "its file",
                                  name);
    }
    return true;
}

/* Bare numbers would be read as metres, and a ceiling in feet would then be far too high. */
static bool has_sure_units(const struct check_result *result, struct diagnostics *diagnostics) {
    const struct profile *ceiling = result->settings->ceiling;
    for (size_t i = 0; i < 2; i++) {
        const struct unit *of_ground = result->job->profile.reading.units[i];
        if (!ceiling->reading.units[i] && of_ground && of_ground != unit_metre) {
            return diag_fail_at(diagnostics, ceiling->file, 0,
                                "the ground's %s are in %s, and the ceiling does not say; put its "
                                "units in its headings, or give {units} for both",
                                i ? "levels" : "stations", of_ground->name);
        }
    }
    return true;
}

bool ceiling_place(struct check_result *result, struct diagnostics *diagnostics) {
    const struct profile *ceiling = result->settings->ceiling;
    if (!ceiling) {
        return true;
    }
    if (!has_heights(result, diagnostics) || !has_sure_units(result, diagnostics)) {
        return false;
    }
    result->ceiling = calloc(ceiling->count, sizeof *result->ceiling);
    if (!result->ceiling) {
        return diag_no_memory(diagnostics);
    }
    struct profile_point *points =
        profile_points_along(&result->job->profile, ceiling, diagnostics);
    if (!points) {
        return false;
    }
    bool is_near = true;
    for (size_t i = 0; is_near && i < ceiling->count; i++) {
        trundle_q48 x = points[i].x - result->job->origin_x * Q16_ONE;
        trundle_q48 y = points[i].y - result->job->origin_y * Q16_ONE;
        is_near = llabs(x) <= Q16_MAX && llabs(y) <= Q16_MAX;
        result->ceiling[i] = (trundle_point){(q16)x, (q16)y};
    }
    free(points);
    result->request.ceiling = result->ceiling;
    result->request.ceiling_count = (uint32_t)ceiling->count;
    return is_near || diag_fail_at(diagnostics, ceiling->file, 0,
                                   "the ceiling is many kilometres from the ground; it must have "
                                   "the same stations and datum");
}

bool ceiling_confirm(const struct check_result *result, struct diagnostics *diagnostics) {
    const struct sweep_request *request = &result->request;
    if (!request->ceiling) {
        return true;
    }
    const struct job *job = result->job;
    q16 first = request->ceiling[0].x;
    q16 last = request->ceiling[request->ceiling_count - 1].x;
    const struct sweep_pose *lowest = lowest_pose(result);
    if (isinf(lowest->clearance)) {
        return diag_fail(diagnostics,
                         "the vehicle never comes under the ceiling, which runs from %s to %s; "
                         "{from} and {to} say how far it goes",
                         station_phrase(&result->units, metres_of(first)).text,
                         station_phrase(&result->units, metres_of(last)).text);
    }
    if (job_has_profile(job) && (first < job->least.x || last > job->most.x)) {
        diag_warn(diagnostics, "the ceiling runs past the profile, over ground that is assumed%s",
                  job->request.ends == ENDS_LEVEL ? " to be level"
                                                  : ", and is checked only as far as the drive");
    }
    if (lowest->clearance < -request->train.heights[lowest->body]) {
        diag_warn(diagnostics, "the ceiling is below the ground; it must be given as levels on the "
                               "ground's datum, not as heights above the floor");
    }
    return true;
}
