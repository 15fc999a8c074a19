#include "cli/drawing/section.h"

#include "lib/base/array.h"

bool section_find(const struct subject *subject, struct plot_range stations,
                  struct section_lines *lines, struct diagnostics *diagnostics) {
    *lines = (struct section_lines){
        .stations = stations, .x = plot_empty_range(), .y = plot_empty_range()};
    outline_ground(subject, subject->result->job, stations, &lines->ground);
    if (subject->before) {
        outline_ground(subject, subject->before, stations, &lines->before);
    }
    outline_ceiling(subject, stations, &lines->ceiling);
    bool found = find_envelope(subject, SWEEP_UNDER, stations, &lines->under, diagnostics) &&
                 (!subject_has_headroom(subject) ||
                  find_envelope(subject, SWEEP_OVER, stations, &lines->over, diagnostics));
    const struct polyline *all[] = {&lines->ground, &lines->before, &lines->ceiling,
                                    &lines->under.line, &lines->over.line};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        polyline_include(all[i], &lines->x, &lines->y);
    }
    return found;
}

bool section_finish(struct section_lines *lines, struct diagnostics *diagnostics) {
    struct polyline *all[] = {&lines->ground,       &lines->before,         &lines->ceiling,
                              &lines->under.line,   &lines->under.breached, &lines->over.line,
                              &lines->over.breached};
    bool is_whole = true;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        is_whole &= polyline_finish(all[i], diagnostics);
    }
    return is_whole;
}

struct vector label_point(const struct subject *subject, const struct profile_label *label) {
    const struct job *job = subject->result->job;
    double x = metres_of(job_local_x(job, label->station));
    return (struct vector){x, ground_level(subject, job, x)};
}

const struct profile_label *subject_labels(const struct subject *subject, size_t *count) {
    const struct job *job = subject->before ? subject->before : subject->result->job;
    *count = job->profile.label_count;
    return job->profile.labels;
}
