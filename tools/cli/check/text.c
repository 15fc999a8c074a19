#include "cli/check/text.h"

#include "cli/check/words.h"

#include <stdio.h>

/* In each direction. */
enum { MOST_LISTED = 20 };

static void print_row(const char *name, struct phrase value) {
    printf("  %-19s %s\n", name, value.text);
}

static void print_figures(const struct check_result *result) {
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_pose *worst = &result->sweep.drives[direction].under.worst;
        if (result->request.drives[direction]) {
            print_row(phrase("Least gap, %s", direction_name(direction)).text,
                      phrase("%s under the %s at %s, rear axle at %s",
                             gap_phrase(&result->units, worst->clearance).text,
                             part_phrase(result, worst).text,
                             station_phrase(&result->units, worst->on_ground.x).text,
                             station_phrase(&result->units, worst->rear.x).text));
        }
    }
    if (result->request.margin > 0) {
        print_row("Margin", gap_phrase(&result->units, result->request.margin));
    }
    print_row("Extra ride height", lift_phrase(result));
    const struct sweep_pose *steepest = steepest_pose(result);
    print_row("Steepest pitch",
              phrase("%s, driving %s, rear axle at %s", pitch_phrase(steepest->pitch).text,
                     direction_name(steepest->direction),
                     station_phrase(&result->units, steepest->rear.x).text));
    print_row("Checked", drive_phrase(result));
}

static void print_rest(size_t count) {
    if (count > MOST_LISTED) {
        printf("  and %zu more, which --format json lists\n", count - MOST_LISTED);
    }
}

static void print_walls(const struct check_result *result, enum sweep_direction direction) {
    const struct sweep_drive *drive = &result->sweep.drives[direction];
    if (drive->wall_count > 0) {
        printf("\nWalls, driving %s:\n", direction_name(direction));
    }
    for (size_t i = 0; i < drive->wall_count && i < MOST_LISTED; i++) {
        printf("  %s high at %s\n", gap_phrase(&result->units, drive->walls[i].height).text,
               station_phrase(&result->units, drive->walls[i].x).text);
    }
    print_rest(drive->wall_count);
}

static void print_stretches(const struct check_result *result, enum sweep_direction direction) {
    const struct sweep_drive *drive = &result->sweep.drives[direction];
    if (drive->under.stretch_count > 0) {
        printf("\nScrapes, driving %s:\n  %14s %12s %12s  %-5s %12s\n", direction_name(direction),
               "rear axle from", "to", "least gap", "part", "at station");
    }
    for (size_t i = 0; i < drive->under.stretch_count && i < MOST_LISTED; i++) {
        const struct sweep_stretch *stretch = &drive->under.stretches[i];
        printf("  %14s %12s %12s  %-5s %12s\n", station_phrase(&result->units, stretch->from).text,
               station_phrase(&result->units, stretch->to).text,
               gap_phrase(&result->units, stretch->worst.clearance).text,
               part_phrase(result, &stretch->worst).text,
               station_phrase(&result->units, stretch->worst.on_ground.x).text);
    }
    print_rest(drive->under.stretch_count);
}

void check_print_text(const struct check_result *result) {
    printf("%s: %s\n\n", verdict_name(result->sweep.verdict), reason_phrase(result).text);
    print_figures(result);
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        print_walls(result, direction);
        print_stretches(result, direction);
    }
}
