/* What `trundle fix` says, as text or as JSON. */
#ifndef CLI_FIX_REPORT_H
#define CLI_FIX_REPORT_H

#include "cli/fix/fleet.h"
#include "lib/fix/fix.h"

struct fix_report {
    const struct fleet *before, *after;
    const struct fix_changes *changes; /* NULL if there is no design */
    struct phrase reason;              /* why not */
};

/* Why the search found nothing. */
struct phrase no_design_phrase(const struct fleet *before, const struct fix_brief *brief,
                               const struct fix_result *result);

/* "2 curves; greatest cut 52.8 mm at ..." */
struct phrase changes_phrase(const struct fix_report *report);

void fix_print_text(const struct fix_report *report, FILE *out);

/* NULL if memory is short. */
json_t *fix_json(const struct fix_report *report);

#endif
