#include "lib/check/surface/route_check.h"

#include "lib/check/surface/scrapes.h"
#include "lib/check/surface/wheels.h"

#include <stdlib.h>

struct route_block route_first_block(const struct route_request *request,
                                     const struct route_result *result) {
    struct route_block first = {.progress = result->steep, .cause = BLOCKED_BY_STEEPNESS};
    for (enum route_angle angle = 0; angle < ROUTE_ANGLES; angle++) {
        const struct route_peak *peak = &result->peaks[angle];
        if (peak->value > request->limits[angle] && peak->progress < first.progress) {
            first = (struct route_block){peak->progress, BLOCKED_BY_ANGLE, angle};
        }
    }
    if (result->wall_count > 0 && result->walls->progress <= first.progress) {
        first = (struct route_block){.progress = result->walls->progress, .cause = BLOCKED_BY_WALL};
    }
    return first;
}

static enum verdict verdict_of(const struct route_request *request,
                               const struct route_result *result) {
    if (isfinite(route_first_block(request, result).progress)) {
        return VERDICT_BLOCKED;
    }
    return result->stretch_count > 0 ? VERDICT_SCRAPES : VERDICT_CLEAR;
}

bool route_check(const struct route_request *request, struct route_result *result,
                 struct diagnostics *diagnostics) {
    *result = (struct route_result){.off = INFINITY, .steep = INFINITY, .worst.gap.clearance = NAN};
    struct route_search search = {request, &request->route, result, false};
    search_wheels(&search);
    search_scrapes(&search);
    result->verdict = verdict_of(request, result);
    return !search.out_of_memory || diag_no_memory(diagnostics);
}

void route_result_free(struct route_result *result) {
    free(result->stretches);
    free(result->walls);
    *result = (struct route_result){0};
}
