/* The verdict of `trundle check`, for a person. */
#include "cli/check.h"

/* In each direction. */
enum { MOST_LISTED = 20 };

static void print_row(const char *name, struct phrase value) {
    printf("  %-19s %s\n", name, value.text);
}

static void print_figures(const struct findings *findings) {
    const struct job *job = findings->job;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_pose *worst = &findings->result.drives[direction].worst;
        if (findings->request.drives[direction]) {
            print_row(phrase("Least gap, %s", direction_name(direction)).text,
                      phrase("%s under the %s at %s, rear axle at %s",
                             gap_phrase(job, worst->clearance).text, part_name(findings, worst),
                             station_phrase(job, worst->on_ground.x).text,
                             station_phrase(job, worst->rear.x).text));
        }
    }
    if (findings->request.margin > 0) {
        print_row("Margin", gap_phrase(job, findings->request.margin));
    }
    print_row("Extra ride height", lift_phrase(findings));
    const struct sweep_pose *steepest = steepest_pose(findings);
    print_row("Steepest pitch",
              phrase("%s, driving %s, rear axle at %s", pitch_phrase(steepest).text,
                     direction_name(steepest->direction),
                     station_phrase(job, steepest->rear.x).text));
    print_row("Checked", drive_phrase(findings));
}

static void print_rest(size_t count) {
    if (count > MOST_LISTED) {
        printf("  and %zu more, which --format json lists\n", count - MOST_LISTED);
    }
}

static void print_walls(const struct findings *findings, enum sweep_direction direction) {
    const struct sweep_drive *drive = &findings->result.drives[direction];
    if (drive->wall_count > 0) {
        printf("\nWalls, driving %s:\n", direction_name(direction));
    }
    for (size_t i = 0; i < drive->wall_count && i < MOST_LISTED; i++) {
        printf("  %s high at %s\n", gap_phrase(findings->job, drive->walls[i].height).text,
               station_phrase(findings->job, drive->walls[i].x).text);
    }
    print_rest(drive->wall_count);
}

static void print_stretches(const struct findings *findings, enum sweep_direction direction) {
    const struct job *job = findings->job;
    const struct sweep_drive *drive = &findings->result.drives[direction];
    if (drive->stretch_count > 0) {
        printf("\nScrapes, driving %s:\n  %14s %12s %12s  %-5s %12s\n", direction_name(direction),
               "rear axle from", "to", "least gap", "part", "at station");
    }
    for (size_t i = 0; i < drive->stretch_count && i < MOST_LISTED; i++) {
        const struct sweep_stretch *stretch = &drive->stretches[i];
        printf("  %14s %12s %12s  %-5s %12s\n", station_phrase(job, stretch->from).text,
               station_phrase(job, stretch->to).text,
               gap_phrase(job, stretch->worst.clearance).text, part_name(findings, &stretch->worst),
               station_phrase(job, stretch->worst.on_ground.x).text);
    }
    print_rest(drive->stretch_count);
}

void check_print_text(const struct findings *findings) {
    printf("%s: %s\n\n", verdict_name(findings->result.verdict), reason_phrase(findings).text);
    print_figures(findings);
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        print_walls(findings, direction);
        print_stretches(findings, direction);
    }
}
