#include "lib/site/job.h"

#include "lib/base/text.h"

static const struct unit *unit_read(const struct job *job, size_t index) {
    const struct unit *unit = job->profile.reading.units[index];
    return unit ? unit : unit_metre;
}

/* As the file has them, and not those that follow its curves. */
static size_t points_read(const struct job *job) {
    return job->profile.design.count ? job->profile.design.count : job->profile.count;
}

static double to_millimetres(double shown, const struct job *job) {
    double scale = unit_in_metres(job->unit) > 1      ? 1e6
                   : unit_in_metres(job->unit) > 0.01 ? 1e3
                                                      : 10;
    return round(shown * scale) / scale + 0.0;
}

struct description job_describe(const struct job *job) {
    struct description description = {""};
    char *text = description.text;
    const size_t size = sizeof description.text;
    text_append(text, size, "%.500s", job->ground_name);
    if (job_has_profile(job)) {
        const char *columns = job->profile.reading.columns;
        text_append(text, size, ": %s%sin %s", columns, *columns ? ", " : "",
                    unit_read(job, 0)->name);
        if (unit_read(job, 1) != unit_read(job, 0)) {
            text_append(text, size, " and %s", unit_read(job, 1)->name);
        }
        if (*columns && !job->profile.reading.units[0] && !job->profile.reading.units[1]) {
            text_append(text, size, " (no unit is given)");
        }
        double length = job_length_shown(job, metres_of((trundle_q48)job->most.x - job->least.x));
        text_append(text, size, "; %zu points over %.15g %s, at levels from %.15g to %.15g %s",
                    points_read(job), to_millimetres(length, job), job->unit->name,
                    to_millimetres(job_y_shown(job, metres_of(job->least.y)), job),
                    to_millimetres(job_y_shown(job, metres_of(job->most.y)), job), job->unit->name);
    }
    text_make_printable(text);
    return description;
}

json_t *job_describe_json(const struct job *job) {
    trundle_q48 length = (trundle_q48)job->most.x - job->least.x;
    json_t *read =
        json_pack("{so so ss ss sI so so so ss}", "file", json_text(job->ground_name), "columns",
                  json_text(job->profile.reading.columns), "station_unit", unit_read(job, 0)->name,
                  "level_unit", unit_read(job, 1)->name, "points", (json_int_t)points_read(job),
                  "length", json_decimal(job_length_text(job, length).text), "lowest",
                  json_decimal(job_y_text(job, job->least.y).text), "highest",
                  json_decimal(job_y_text(job, job->most.y).text), "ends",
                  job->request.ends == ENDS_EXTEND ? "extend" : "level");
    for (void *member = json_object_iter(read); member && !job_has_profile(job);
         member = json_object_iter_next(read, member)) {
        json_object_iter_set_new(read, member, json_null());
    }
    json_object_set_new(read, "warnings", json_warnings(job->notes));
    return read;
}
