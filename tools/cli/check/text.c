#include "cli/check/text.h"

#include "cli/check/words.h"
#include "lib/site/job.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Of each list. */
enum { MOST_LISTED = 20 };

void print_row(const char *name, const char *value) {
    printf("  %-19s %s\n", name, value);
}

void print_cautions(const struct diagnostics *warnings, const char *caveat) {
    for (size_t i = 0; i < warnings->note_count; i++) {
        if (warnings->notes[i].is_warning) {
            printf("warning: %s\n", warnings->notes[i].text);
        }
    }
    if (*caveat) {
        printf("caveat: %s\n", caveat);
    }
}

void print_rest(size_t count, size_t listed) {
    if (count > listed) {
        printf("  and %zu more, which --format json lists\n", count - listed);
    }
}

/* ---- Figures ---- */

static struct phrase where_phrase(const struct check_result *result, enum sweep_side side,
                                  const struct sweep_pose *pose) {
    return (side == SWEEP_UNDER ? part_phrase : roof_phrase)(result, pose);
}

static void print_least(const struct check_result *result, const char *name, enum sweep_side side) {
    const struct report_units *units = &result->units;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_drive *drive = &result->sweep.drives[direction];
        const struct sweep_pose *worst =
            &(side == SWEEP_UNDER ? &drive->under : &drive->over)->worst;
        if (result->request.drives[direction] && isfinite(worst->clearance)) {
            print_row(phrase("%s, %s", name, direction_name(direction)).text,
                      phrase("%s %s the %s at %s, rear axle at %s",
                             gap_phrase(units, worst->clearance).text,
                             side == SWEEP_UNDER ? "under" : "over",
                             where_phrase(result, side, worst).text,
                             station_phrase(units, worst->on_ground.x).text,
                             station_phrase(units, worst->rear.x).text)
                          .text);
        }
    }
}

static void print_figures(const struct check_result *result) {
    const struct sweep_request *request = &result->request;
    print_least(result, "Least gap", SWEEP_UNDER);
    if (request->margin > 0) {
        print_row("Margin", gap_phrase(&result->units, request->margin).text);
    }
    print_least(result, "Headroom", SWEEP_OVER);
    if (request->headroom > 0) {
        print_row("Headroom wanted", gap_phrase(&result->units, request->headroom).text);
    }
    print_row("Extra ride height", lift_phrase(result).text);
    const struct sweep_pose *steepest = steepest_pose(result);
    print_row("Steepest pitch",
              phrase("%s, driving %s, rear axle at %s", pitch_phrase(steepest->pitch).text,
                     direction_name(steepest->direction),
                     station_phrase(&result->units, steepest->rear.x).text)
                  .text);
    print_row("Checked", drive_phrase(result).text);
    print_row("Vehicle", result->job->vehicle_name);
    print_row("Ground", job_describe(result->job).text);
    if (request->ceiling) {
        print_row("Ceiling", ceiling_phrase(result).text);
    }
}

/* ---- Lists ---- */

static void print_breaches(const struct check_result *result) {
    if (result->breaches.count > 0) {
        puts("\nGrade rules broken:");
    }
    for (size_t i = 0; i < result->breaches.count && i < MOST_LISTED; i++) {
        printf("  %s\n", breach_phrase(result, &result->breaches.items[i]).text);
    }
    print_rest(result->breaches.count, MOST_LISTED);
}

static void print_walls(const struct check_result *result, enum sweep_direction direction) {
    const struct sweep_drive *drive = &result->sweep.drives[direction];
    if (drive->wall_count > 0) {
        printf("\nWalls, driving %s:\n", direction_name(direction));
    }
    for (size_t i = 0; i < drive->wall_count && i < MOST_LISTED; i++) {
        const struct sweep_wall *wall = &drive->walls[i];
        printf("  %s high at %s; %s can climb %s\n", gap_phrase(&result->units, wall->height).text,
               station_phrase(&result->units, wall->x).text, wheel_phrase(result, wall->body).text,
               gap_phrase(&result->units, wall->limit).text);
    }
    print_rest(drive->wall_count, MOST_LISTED);
}

static void print_stretches(const struct check_result *result, enum sweep_direction direction,
                            enum sweep_side side) {
    const struct report_units *units = &result->units;
    const struct sweep_drive *drive = &result->sweep.drives[direction];
    const struct sweep_gaps *gaps = side == SWEEP_UNDER ? &drive->under : &drive->over;
    size_t listed = gaps->stretch_count < MOST_LISTED ? gaps->stretch_count : MOST_LISTED;
    int width = (int)strlen("belly");
    for (size_t i = 0; i < listed; i++) {
        int length = (int)strlen(where_phrase(result, side, &gaps->stretches[i].worst).text);
        width = length > width ? length : width;
    }
    if (listed > 0) {
        printf("\n%s, driving %s:\n  %14s %12s %12s  %-*s %12s\n",
               side == SWEEP_UNDER ? "Scrapes" : "Strikes", direction_name(direction),
               "rear axle from", "to", "least gap", width, "part", "at station");
    }
    for (size_t i = 0; i < listed; i++) {
        const struct sweep_stretch *stretch = &gaps->stretches[i];
        printf("  %14s %12s %12s  %-*s %12s\n", station_phrase(units, stretch->from).text,
               station_phrase(units, stretch->to).text,
               gap_phrase(units, stretch->worst.clearance).text, width,
               where_phrase(result, side, &stretch->worst).text,
               station_phrase(units, stretch->worst.on_ground.x).text);
    }
    print_rest(gaps->stretch_count, listed);
}

void check_print_text(const struct check_result *result) {
    printf("%s: %s\n", verdict_name(result->verdict), reason_phrase(result).text);
    print_cautions(&result->warnings, result->job->rig->caveat);
    putchar('\n');
    print_figures(result);
    print_breaches(result);
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        print_walls(result, direction);
        print_stretches(result, direction, SWEEP_OVER);
        print_stretches(result, direction, SWEEP_UNDER);
    }
}

bool print_notes(bool verdict_is_text, struct diagnostics *diagnostics, bool succeeded) {
    if (succeeded && verdict_is_text && isatty(STDOUT_FILENO)) {
        size_t kept = 0;
        for (size_t i = 0; i < diagnostics->note_count; i++) {
            diagnostics->notes[kept] = diagnostics->notes[i];
            kept += !diagnostics->notes[i].is_warning;
        }
        diagnostics->note_count = kept;
    }
    return print_diagnostics(diagnostics, succeeded);
}
