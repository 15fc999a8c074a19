/* The least change to a vertical alignment that lets vehicles clear it.
 *
 * Each change of grade that is to blame for a scrape is given a curve. Where curves alone cannot
 * do, PVIs may move: first those under the scrape, then their neighbours, and last the ends. At
 * each stage a series of linear programs (optimise.c) brings cut and fill to a local least, and at
 * the end each curve is cut down to the shortest that the full sweep passes. */
#include "lib/fix/draft.h"

#include <stdlib.h>

enum { ROUNDS_PER_STAGE = 4 };

/* ---- What is wrong with a draft ---- */

static bool is_on_held_ground(const struct draft *draft, const struct levers *levers) {
    const struct alignment *design = &draft->design;
    for (size_t i = 0; i < levers->count; i++) {
        double station =
            greater(design->pvis[0].station,
                    lesser(levers->stations[i], design->pvis[design->count - 1].station));
        if (!draft_is_held(draft, station) ||
            (station != levers->stations[i] && draft->brief->extends)) {
            return false;
        }
    }
    return true;
}

/* Start from zero, and free the scrapes. */
struct troubles {
    struct near_misses scrapes;
    const struct near_miss *worst; /* one on held ground, or else the deepest; or NULL */
    bool is_held;
    double grade; /* the steepest that is too steep, or 0 */
    struct station_range steep;
};

static void find_troubles(const struct draft *draft, struct troubles *troubles) {
    *troubles = (struct troubles){.scrapes = troubles->scrapes};
    troubles->scrapes.count = 0;
    trial_find_worst(draft, (struct station_range){-INFINITY, INFINITY}, TRIAL_SLACK / 2,
                     &troubles->scrapes);
    for (size_t i = 0; !troubles->is_held && i < troubles->scrapes.count; i++) {
        const struct near_miss *scrape = &troubles->scrapes.items[i];
        troubles->is_held = is_on_held_ground(draft, &scrape->levers);
        if (i == 0 || troubles->is_held || scrape->gap.value < troubles->worst->gap.value) {
            troubles->worst = scrape;
        }
    }
    for (size_t i = 0; i + 1 < draft->design.count; i++) {
        double grade = fabs(alignment_grade(&draft->design, i));
        if (draft_is_too_steep(draft, i) && grade > troubles->grade) {
            troubles->steep = (struct station_range){draft->design.pvis[i].station,
                                                     draft->design.pvis[i + 1].station};
            troubles->grade = grade;
        }
    }
}

static bool is_clear(const struct troubles *troubles) {
    return !troubles->worst && troubles->grade == 0;
}

static bool may_improve(const struct draft *draft, const struct troubles *troubles) {
    return !is_clear(troubles) && !troubles->is_held && !draft_has_failed(draft);
}

static struct phrase troubles_phrase(const struct fix_brief *brief,
                                     const struct troubles *troubles) {
    const struct report_units *units = &brief->fleet->reports[0]->units;
    const char *advice = brief->hold_count ? "; hold less" : "";
    if (troubles->grade > 0 && !troubles->is_held) {
        struct phrase from = station_phrase(units, troubles->steep.from - brief->origin.x);
        struct phrase to = station_phrase(units, troubles->steep.to - brief->origin.x);
        struct phrase grade = isfinite(troubles->grade)
                                  ? phrase("a grade of %.1f %% from %s to %s",
                                           100 * troubles->grade, from.text, to.text)
                                  : phrase("a vertical face at %s", from.text);
        return phrase("the best attempt still has %s, and --max-grade is %.1f %%%s.", grade.text,
                      100 * brief->max_grade, advice);
    }
    const struct report *check = troubles->worst->check;
    const struct finding *gap = &troubles->worst->gap;
    return phrase(
        "%s, the %s of %.60s %s at station %s%s.",
        troubles->is_held ? "on ground that is all held" : "even in the best attempt",
        part_phrase(check, GAP_UNDER, gap).text, check->job->vehicle_name,
        clearance_phrase(units, GAP_UNDER, gap->value, check->margins[GAP_UNDER], true).text,
        station_phrase(units, gap->on_site.x).text, advice);
}

/* ---- The shortest curves that still clear ---- */

/* Keeps a shorter length if it clears. */
static bool try_length(struct draft *draft, struct pvi *pvi, double length) {
    const struct pvi now = *pvi;
    pvi_set_curve_length(pvi, length);
    bool clears = trial_passes(
        draft, (struct station_range){now.station - now.before, now.station + now.after});
    *pvi = clears ? *pvi : now;
    return clears;
}

/* A longer curve is not always a better one, so a twentieth less is tried before bisection. */
static void shorten(struct draft *draft, struct pvi *pvi, double least) {
    const double unit = 2 * draft->brief->resolution;
    if (pvi_curve_length(pvi) <= least || try_length(draft, pvi, least)) {
        return;
    }
    double shorter = greater(least, unit * floor(0.95 * pvi_curve_length(pvi) / unit));
    double scrapes = try_length(draft, pvi, shorter) ? least : shorter;
    while (pvi_curve_length(pvi) - scrapes > 1.5 * unit) {
        double middle = unit * round((scrapes + pvi_curve_length(pvi)) / 2 / unit);
        scrapes = try_length(draft, pvi, middle) ? scrapes : middle;
    }
}

/* One curve's length bears on its neighbours', so the rounds go on until none gives much. */
static void shorten_curves(struct draft *draft) {
    for (bool has_given = true; has_given;) {
        has_given = false;
        for (size_t i = 0; i < draft->design.count; i++) {
            struct pvi *pvi = &draft->design.pvis[i];
            double length = pvi_curve_length(pvi);
            shorten(draft, pvi, pvi_curve_length(&draft->knots[i].was));
            has_given |= pvi_curve_length(pvi) < 0.99 * length;
        }
    }
}

/* ---- Rough surveys ---- */

/* A point's height above the chord of its neighbours. */
static double sag_at(const struct pvi *pvi, double spacing) {
    double before = pvi[0].station - pvi[-1].station;
    double after = pvi[1].station - pvi[0].station;
    if (pvi_has_curve(pvi) || lesser(before, after) <= 0 || greater(before, after) > spacing) {
        return NAN;
    }
    return pvi[0].level - (pvi[-1].level * after + pvi[1].level * before) / (before + after);
}

/* The distance within which points scatter about their grades. It is 0 for smooth ground, and where
 * few are as close together as `spacing`.
 *
 * Along a grade or a curve the sag is steady, so its change from one point to the next is noise.
 * For noise of deviation s, the median of that change is 1.5 s, and the few real changes of grade
 * do not move it. The result is 5 s. */
static double roughness_of(const struct alignment *ground, double spacing) {
    enum { LEAST_POINTS = 10, MOST_POINTS = 1000 };
    double changes[MOST_POINTS];
    size_t count = 0;
    for (size_t i = 1; i + 2 < ground->count; i += 1 + ground->count / MOST_POINTS) {
        changes[count] =
            fabs(sag_at(&ground->pvis[i + 1], spacing) - sag_at(&ground->pvis[i], spacing));
        count += isnan(changes[count]) ? 0 : 1;
    }
    return count < LEAST_POINTS ? 0 : median_of(changes, count) * 5 / 1.5;
}

/* ---- The search ---- */

/* From a draft whose troubles are known. A stage is left when it has no more freedom to give, or
 * has had its rounds. */
static void search(struct draft *draft, struct troubles *troubles) {
    for (enum stage stage = 0; stage < STAGES; stage++) {
        bool has_widened = true;
        for (int round = 0; has_widened && may_improve(draft, troubles) && round < ROUNDS_PER_STAGE;
             round++) {
            has_widened = freedom_widen(draft, stage, &troubles->scrapes);
            if (has_widened || round == 0) {
                optimise(draft, &troubles->scrapes);
                find_troubles(draft, troubles);
            }
        }
    }
    if (is_clear(troubles)) {
        shorten_curves(draft);
    }
}

bool fix_search(const struct fix_brief *brief, struct fix *fix) {
    struct draft draft = draft_start(brief, ON_GRADE);
    struct troubles troubles = {0};
    find_troubles(&draft, &troubles);
    /* Each point of a rough survey is a change of grade, which leaves no room for a curve. So if it
     * must change at all, the draft starts again from its main grades. */
    double roughness =
        lesser(roughness_of(brief->ground, brief->wheelbase / 2), brief->wheelbase / 100);
    if (roughness > ON_GRADE && may_improve(&draft, &troubles)) {
        draft_free(&draft);
        draft = draft_start(brief, roughness);
        find_troubles(&draft, &troubles);
    }
    search(&draft, &troubles);
    if (is_clear(&troubles)) { /* tidying may shift the ground by a fraction of a millimetre */
        draft_tidy(&draft);
        find_troubles(&draft, &troubles);
        search(&draft, &troubles);
    }
    fix->is_found = is_clear(&troubles);
    if (fix->is_found) {
        draft_drop_anchors(&draft);
        changes_list(&draft, &fix->changes);
        need_memory(alignment_copy(&fix->design, &draft.design));
    } else {
        fix->reason = troubles_phrase(brief, &troubles);
    }
    bool has_failed = draft_has_failed(&draft);
    free(troubles.scrapes.items);
    draft_free(&draft);
    return !has_failed;
}
