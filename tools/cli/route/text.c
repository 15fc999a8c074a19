#include "cli/route/text.h"

#include "cli/check/text.h"
#include "cli/route/words.h"

#include <stdio.h>

enum { MOST_LISTED = 20 };

static void print_figure(const char *name, struct phrase value) {
    print_row(name, value.text);
}

static void print_figures(const struct route_findings *findings) {
    const struct route_result *result = &findings->result;
    const struct route_gap *gap = &result->worst.gap;
    if (!isnan(gap->clearance)) {
        print_figure("Least gap", phrase("%s under the %s, %s",
                                         gap_phrase(&findings->units, gap->clearance).text,
                                         route_part_phrase(findings, gap).text,
                                         along_phrase(findings, result->worst.progress).text));
    }
    if (findings->margin > 0) {
        print_figure("Margin", gap_phrase(&findings->units, findings->margin));
    }
    print_figure("Extra ride height", route_lift_phrase(findings));
    for (enum route_angle angle = 0; angle < ROUTE_ANGLES; angle++) {
        if (route_has_angle(findings, angle)) {
            print_figure(phrase("Most %s", route_angle_name(angle)).text,
                         phrase("%s, %s", peak_phrase(findings, angle).text,
                                along_phrase(findings, result->peaks[angle].progress).text));
        }
    }
}

static void print_inputs(const struct route_findings *findings) {
    print_figure("Surface", route_surface_phrase(findings));
    print_figure("Path", route_path_phrase(findings));
    print_row("Vehicle", findings->rig->name);
}

static void print_walls(const struct route_findings *findings) {
    const struct route_result *result = &findings->result;
    fputs(result->wall_count > 0 ? "\nWalls:\n" : "", stdout);
    for (size_t i = 0; i < result->wall_count && i < MOST_LISTED; i++) {
        printf("  %s high at %s\n", gap_phrase(&findings->units, result->walls[i].height).text,
               plan_phrase(findings, result->walls[i].top).text);
    }
    print_rest(result->wall_count, MOST_LISTED);
}

static void print_stretches(const struct route_findings *findings) {
    const struct route_result *result = &findings->result;
    const struct report_units *units = &findings->units;
    if (result->stretch_count > 0) {
        printf("\nScrapes:\n  %15s %12s %12s  %s\n", "front axle from", "to", "least gap", "where");
    }
    for (size_t i = 0; i < result->stretch_count && i < MOST_LISTED; i++) {
        const struct route_stretch *stretch = &result->stretches[i];
        const struct route_gap *gap = &stretch->worst.gap;
        printf("  %15s %12s %12s  %s, at %s\n",
               length_phrase(units, distance_at(findings, stretch->from)).text,
               length_phrase(units, distance_at(findings, stretch->to)).text,
               gap_phrase(units, gap->clearance).text, route_part_phrase(findings, gap).text,
               plan_phrase(findings, gap->on_ground).text);
    }
    print_rest(result->stretch_count, MOST_LISTED);
}

void route_print_text(const struct route_findings *findings) {
    printf("%s: %s\n", verdict_name(findings->result.verdict), route_reason_phrase(findings).text);
    print_cautions(&findings->notes, findings->rig->caveat);
    putchar('\n');
    print_figures(findings);
    print_inputs(findings);
    print_walls(findings);
    print_stretches(findings);
}
