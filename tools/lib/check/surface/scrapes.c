#include "lib/check/surface/scrapes.h"

#include "lib/base/array.h"
#include "lib/check/surface/gaps.h"

struct scrape_pass {
    struct route_search *search;
    struct gauge gauge;
    bool is_scraping; /* at the last pose visited, so the last stretch is still open */
};

static struct gauged_pose measure(const struct scrape_pass *pass, double progress) {
    struct gauged_pose at = gauge_at(&pass->gauge, progress);
    if (pass->gauge.lift == 0) {
        search_note_status(pass->search, progress, at.gap.status);
    }
    return at;
}

static void lower(struct route_least *least, const struct gauged_pose *at) {
    if (at->gap.status == TRUNDLE_OK && !(least->gap.clearance <= at->gap.clearance)) {
        *least = (struct route_least){at->pose.progress, at->gap};
    }
}

static int count_measured(const struct gauged_pose *const poses[3]) {
    return (poses[0]->gap.status == TRUNDLE_OK) + (poses[1]->gap.status == TRUNDLE_OK) +
           (poses[2]->gap.status == TRUNDLE_OK);
}

/* ---- Which stretches scrape ---- */

static bool scrapes(const struct scrape_pass *pass, const struct gauged_pose *at) {
    return at->gap.clearance < pass->search->request->margin;
}

static void open_stretch(struct route_search *search, struct route_least worst) {
    struct route_result *result = search->result;
    search->out_of_memory |=
        !ARRAY_PUSH(result->stretches, result->stretch_capacity, result->stretch_count,
                    (struct route_stretch){worst.progress, worst.progress, worst});
}

static void visit(struct scrape_pass *pass, const struct gauged_pose *at) {
    struct route_result *result = pass->search->result;
    lower(&result->worst, at);
    if (scrapes(pass, at) && !pass->is_scraping) {
        open_stretch(pass->search, (struct route_least){at->pose.progress, at->gap});
    }
    pass->is_scraping = scrapes(pass, at);
    if (pass->is_scraping && result->stretch_count > 0) {
        struct route_stretch *stretch = &result->stretches[result->stretch_count - 1];
        stretch->to = at->pose.progress;
        lower(&stretch->worst, at);
    }
}

/* Whether a span is known to be wholly clear, or is taken to scrape or to have no pose. */
static bool is_settled(const struct scrape_pass *pass, const struct gauged_pose *const poses[3]) {
    struct span span = {&poses[0]->pose, &poses[1]->pose, &poses[2]->pose};
    double length = old_span_length(pass->search->route, &span);
    if (count_measured(poses) < 3) {
        bool is_off = pass->search->result->off <= span.to->progress;
        return length <= PLACE_TOLERANCE || (count_measured(poses) == 0 && !is_off);
    }
    int scraping = scrapes(pass, poses[0]) + scrapes(pass, poses[1]) + scrapes(pass, poses[2]);
    if (scraping > 0) {
        return scraping == 3 || length <= PLACE_TOLERANCE;
    }
    return length <= SHORTEST_SPAN ||
           gauge_stays_above(&pass->gauge, &span,
                             pass->search->request->margin - ROUTE_MARGIN_TOLERANCE);
}

static void walk(struct scrape_pass *pass, const struct gauged_pose *from,
                 const struct gauged_pose *to) {
    if (from->pose.progress >= pass->search->result->off) {
        return;
    }
    struct gauged_pose middle = measure(pass, (from->pose.progress + to->pose.progress) / 2);
    if (is_settled(pass, (const struct gauged_pose *[]){from, &middle, to})) {
        visit(pass, &middle);
        visit(pass, to);
    } else {
        walk(pass, from, &middle);
        walk(pass, &middle, to);
    }
}

static void find_stretches(struct scrape_pass *pass) {
    const struct route_search *search = pass->search;
    struct gauged_pose from = measure(pass, 0);
    visit(pass, &from);
    for (size_t step = 1;
         step <= search->route->course->step_count && from.pose.progress < search->result->off;
         step++) {
        struct gauged_pose to = measure(pass, (double)step);
        walk(pass, &from, &to);
        from = to;
        search_show_progress(search, step, 0.2, 0.5);
    }
}

/* ---- The least gap, by branch and bound ---- */

static void descend(const struct scrape_pass *pass, const struct gauged_pose *from,
                    const struct gauged_pose *to, struct route_least *least) {
    struct gauged_pose middle = measure(pass, (from->pose.progress + to->pose.progress) / 2);
    lower(least, &middle);
    struct span span = {&from->pose, &middle.pose, &to->pose};
    double length = old_span_length(pass->search->route, &span);
    int measured = count_measured((const struct gauged_pose *[]){from, &middle, to});
    if (measured == 0 || length <= (measured < 3 ? PLACE_TOLERANCE : SHORTEST_SPAN) ||
        (measured == 3 && gauge_stays_above(&pass->gauge, &span,
                                            least->gap.clearance - ROUTE_CLEARANCE_TOLERANCE))) {
        return;
    }
    /* The lower half first, since what it finds may spare the other. */
    if (to->gap.clearance < from->gap.clearance) {
        descend(pass, &middle, to, least);
        descend(pass, from, &middle, least);
    } else {
        descend(pass, from, &middle, least);
        descend(pass, &middle, to, least);
    }
}

/* Lowers `least` to the least gap from one progress to another. */
static void minimise(const struct scrape_pass *pass, double start, double end,
                     struct route_least *least) {
    struct gauged_pose from = measure(pass, start);
    lower(least, &from);
    while (from.pose.progress < end) {
        struct gauged_pose to = measure(pass, lesser(floor(from.pose.progress) + 1, end));
        lower(least, &to);
        descend(pass, &from, &to, least);
        from = to;
        search_show_progress(pass->search, (size_t)from.pose.progress, 0.5, 1);
    }
}

/* A stretch ends somewhere short of the next pose that was seen to be clear. */
static double widened(const struct course *course, double progress, double distance) {
    return course_progress_at(course, course_at(course, progress).distance + distance);
}

static void find_least_gaps(struct scrape_pass *pass) {
    struct route_result *result = pass->search->result;
    const struct course *course = pass->search->route->course;
    for (size_t i = 0; i < result->stretch_count; i++) {
        struct route_stretch *stretch = &result->stretches[i];
        minimise(pass, widened(course, stretch->from, -PLACE_TOLERANCE),
                 widened(course, stretch->to, PLACE_TOLERANCE), &stretch->worst);
        stretch->from = lesser(stretch->from, stretch->worst.progress);
        stretch->to = greater(stretch->to, stretch->worst.progress);
        if (stretch->worst.gap.clearance < result->worst.gap.clearance) {
            result->worst = stretch->worst;
        }
    }
    if (result->stretch_count == 0) {
        minimise(pass, 0, (double)course->step_count, &result->worst);
        if (result->worst.gap.clearance < pass->search->request->margin) {
            open_stretch(pass->search, result->worst);
        }
    }
}

/* ---- The lift ---- */

/* Raises the gauge until one pose has the clearance wanted, by bisection. */
static void lift_for(struct gauge *gauge, double progress, double wanted, double most) {
    double low = gauge->lift;
    double high = most;
    while (high - low > SHORTEST_SPAN) {
        gauge->lift = (low + high) / 2;
        *(gauge_at(gauge, progress).gap.clearance < wanted ? &low : &high) = gauge->lift;
    }
    gauge->lift = high;
}

/* Mends the worst pose, with the search's tolerance to spare, until no pose is worse. */
static double find_lift(struct scrape_pass *pass) {
    const struct route_search *search = pass->search;
    double margin = search->request->margin;
    double wanted = margin + ROUTE_CLEARANCE_TOLERANCE;
    double most = margin + route_body(search->route, 0).length;
    struct route_least worst = search->result->worst;
    while (worst.gap.clearance < margin + ROUTE_CLEARANCE_TOLERANCE / 2) {
        lift_for(&pass->gauge, worst.progress, wanted, most);
        if (pass->gauge.lift >= most) {
            return INFINITY;
        }
        worst.gap.clearance = wanted;
        minimise(pass, 0, (double)search->route->course->step_count, &worst);
    }
    return pass->gauge.lift;
}

void search_scrapes(struct route_search *search) {
    struct route_result *result = search->result;
    struct scrape_pass pass = {.search = search};
    if (!gauge_open(&pass.gauge, search->route)) {
        search->out_of_memory = true;
        return;
    }
    find_stretches(&pass);
    if (isinf(result->off)) {
        find_least_gaps(&pass);
    }
    if (isinf(result->off) && result->stretch_count > 0 && search->request->wants_lift) {
        result->lift = find_lift(&pass);
    }
    gauge_close(&pass.gauge);
}
