#include "cli/fix/fleet.h"

#include <stdlib.h>

static bool check_member(struct fleet_member *member, const struct request *request,
                         struct diagnostics *diagnostics) {
    if (request->surface.name) {
        return diag_fail(diagnostics, "this takes ground along a line, and not a {surface}");
    }
    if (!job_load(&member->job, request, diagnostics)) {
        return false;
    }
    if (!check_run(&member->result, &member->job, diagnostics)) {
        job_free(&member->job);
        return false;
    }
    return true;
}

bool fleet_check(struct fleet *fleet, const struct request *request,
                 const struct fleet_names *vehicles, struct diagnostics *diagnostics) {
    size_t count = vehicles->count ? vehicles->count : 1;
    fleet->members = calloc(count, sizeof *fleet->members);
    if (!fleet->members) {
        return diag_no_memory(diagnostics);
    }
    for (; fleet->count < count; fleet->count++) {
        struct request own = *request;
        own.vehicle.name = vehicles->names[fleet->count];
        struct diagnostics later = {0};
        if (!check_member(&fleet->members[fleet->count], &own,
                          fleet->count ? &later : diagnostics)) {
            return fleet->count > 0 && diag_fail(diagnostics, "%s", later.error);
        }
    }
    return true;
}

void fleet_free(struct fleet *fleet) {
    for (size_t i = 0; i < fleet->count; i++) {
        check_free(&fleet->members[i].result);
        job_free(&fleet->members[i].job);
    }
    free(fleet->members);
    *fleet = (struct fleet){0};
}

const struct report *fleet_worst(const struct fleet *fleet) {
    const struct report *worst = &fleet->members[0].result;
    for (size_t i = 1; i < fleet->count; i++) {
        const struct report *other = &fleet->members[i].result;
        if (other->verdict > worst->verdict ||
            (other->verdict == worst->verdict &&
             report_least(other, GAP_UNDER)->gap < report_least(worst, GAP_UNDER)->gap)) {
            worst = other;
        }
    }
    return worst;
}
