/* The least change to a vertical alignment that lets vehicles clear it.
 *
 * Each change of grade that is to blame for a scrape is given a curve. Where curves alone cannot
 * do, PVIs may move: first those under the scrape, then their neighbours, and last the ends. At
 * each stage a series of linear programs (optimise.c) brings cut and fill to a local least, and at
 * the end each curve is cut down to the shortest that the full sweep passes (shorten.c). */
#include "lib/fix/draft.h"

#include <stdlib.h>

enum { ROUNDS_PER_STAGE = 4 };

static bool is_on_held_ground(const struct draft *draft, const struct near_miss *scrape) {
    const struct alignment *design = &draft->design;
    struct levers levers = levers_of(draft, scrape);
    for (size_t i = 0; i < levers.count; i++) {
        double station =
            greater(design->pvis[0].station,
                    lesser(levers.stations[i], design->pvis[design->count - 1].station));
        if (!draft_is_held(draft, station) ||
            (station != levers.stations[i] && draft->brief->extends)) {
            return false;
        }
    }
    return true;
}

static bool is_decided(const struct fix_result *result) {
    return result->outcome == FIX_FOUND || result->outcome == FIX_HELD;
}

/* Finds the scrapes, and notes the worst thing that is wrong as the outcome. */
static bool judge(const struct draft *draft, struct near_misses *scrapes, struct fix_result *result,
                  struct diagnostics *diagnostics) {
    scrapes->count = 0;
    if (!trial_find_worst(draft, EVERY_STATION, TRIAL_SLACK / 2, scrapes, diagnostics)) {
        return false;
    }
    result->outcome = scrapes->count ? FIX_STILL_SCRAPES : FIX_FOUND;
    for (size_t i = 0; i < scrapes->count; i++) {
        bool is_held = is_on_held_ground(draft, &scrapes->items[i]);
        if (i == 0 || is_held || scrapes->items[i].pose.clearance < result->pose.clearance) {
            result->check = scrapes->items[i].check;
            result->pose = scrapes->items[i].pose;
        }
        if (is_held) {
            result->outcome = FIX_HELD;
            return true;
        }
    }
    result->grade = 0;
    for (size_t i = 0; i + 1 < draft->design.count; i++) {
        const struct pvi *pvi = &draft->design.pvis[i];
        double grade = alignment_grade(&draft->design, i);
        if (draft_is_too_steep(draft, i) && fabs(grade) > fabs(result->grade)) {
            result->outcome = FIX_STILL_TOO_STEEP;
            result->steep = (struct station_range){pvi[0].station, pvi[1].station};
            result->grade = grade;
        }
    }
    return true;
}

/* A stage is left when it has no more freedom to give, or has had its rounds. */
static bool search(struct draft *draft, struct fix_result *result,
                   struct diagnostics *diagnostics) {
    struct near_misses scrapes = {0};
    bool is_well = judge(draft, &scrapes, result, diagnostics);
    for (enum stage stage = 0; stage < STAGES; stage++) {
        bool has_widened = true;
        for (int round = 0;
             is_well && has_widened && !is_decided(result) && round < ROUNDS_PER_STAGE; round++) {
            is_well =
                freedom_widen(draft, stage, &scrapes, &has_widened) || diag_no_memory(diagnostics);
            if (is_well && (has_widened || round == 0)) {
                is_well = optimise(draft, &scrapes, diagnostics) &&
                          judge(draft, &scrapes, result, diagnostics);
            }
        }
    }
    free(scrapes.items);
    return is_well && (result->outcome != FIX_FOUND || shorten_curves(draft, diagnostics));
}

/* Tidying may shift the ground by a fraction of a millimetre, hence the second search. */
static bool design(struct draft *draft, struct fix *fix, struct fix_result *result,
                   struct diagnostics *diagnostics) {
    if (!search(draft, result, diagnostics)) {
        return false;
    }
    if (result->outcome != FIX_FOUND) {
        return true;
    }
    if (!(draft_tidy(draft) || diag_no_memory(diagnostics)) ||
        !search(draft, result, diagnostics)) {
        return false;
    }
    draft_drop_anchors(draft);
    return (changes_list(draft, &fix->changes) && alignment_copy(&fix->design, &draft->design)) ||
           diag_no_memory(diagnostics);
}

/* Each point of a rough survey is a change of grade, which leaves no room for a curve. So if it
 * must change at all, the draft starts again from its main grades. */
static bool smooth_if_rough(struct draft *draft, struct fix_result *result,
                            struct diagnostics *diagnostics) {
    const struct fix_brief *brief = draft->brief;
    double roughness =
        lesser(roughness_of(brief->ground, draft->wheelbase / 2), draft->wheelbase / 100);
    if (roughness <= ON_GRADE) {
        return true;
    }
    struct near_misses scrapes = {0};
    bool is_well = judge(draft, &scrapes, result, diagnostics);
    free(scrapes.items);
    if (!is_well || is_decided(result)) {
        return is_well;
    }
    draft_free(draft);
    return draft_start(draft, brief, roughness) || diag_no_memory(diagnostics);
}

bool fix_search(const struct fix_brief *brief, struct fix *fix, struct fix_result *result,
                struct diagnostics *diagnostics) {
    *result = (struct fix_result){0};
    struct draft draft;
    bool is_well = (draft_start(&draft, brief, ON_GRADE) || diag_no_memory(diagnostics)) &&
                   smooth_if_rough(&draft, result, diagnostics) &&
                   design(&draft, fix, result, diagnostics);
    draft_free(&draft);
    return is_well;
}
