/* The verdict of `trundle check`, for a script. The lists may be very long, so they are written as
 * they go. No text of the user's is written, so nothing needs quoting. */
#include "cli/check.h"

#include <math.h>

static trundle_q48 rounded(double value) {
    return llround(value * Q16_ONE);
}

static struct number_text length(const struct findings *findings, double metres) {
    return job_length_text(findings->job, rounded(metres));
}

static struct number_text station(const struct findings *findings, double x) {
    return job_x_text(findings->job, rounded(x));
}

/* Where the gap is least. `between` follows each member. */
static void print_place(const struct findings *findings, const struct sweep_pose *pose,
                        double rear_x, const char *between) {
    printf("\"direction\": \"%s\",%s", direction_name(pose->direction), between);
    printf("\"least_clearance\": %s,%s", length(findings, pose->clearance).text, between);
    printf("\"part\": \"%s\",%s", part_name(findings, pose), between);
    printf("\"station\": %s,%s", station(findings, pose->on_ground.x).text, between);
    printf("\"elevation\": %s,%s", job_y_text(findings->job, rounded(pose->on_ground.y)).text,
           between);
    printf("\"body_x\": %s,%s", length(findings, pose->on_body.x).text, between);
    printf("\"rear_x\": %s,%s", station(findings, rear_x).text, between);
}

static void print_worst(const struct findings *findings, enum sweep_direction direction,
                        const char *between) {
    const struct sweep_drive *drive = &findings->result.drives[direction];
    print_place(findings, &drive->worst, sweep_metres(drive->worst_position), between);
}

static void print_drive(const struct findings *findings, enum sweep_direction direction,
                        size_t index) {
    (void)index;
    print_worst(findings, direction, " ");
    printf("\"verdict\": \"%s\"", verdict_name(findings->result.drives[direction].verdict));
}

static void print_stretch(const struct findings *findings, enum sweep_direction direction,
                          size_t index) {
    const struct sweep_stretch *stretch = &findings->result.drives[direction].stretches[index];
    print_place(findings, &stretch->worst, stretch->worst.rear.x, " ");
    printf("\"from\": %s, \"to\": %s", station(findings, stretch->from).text,
           station(findings, stretch->to).text);
}

static void print_wall(const struct findings *findings, enum sweep_direction direction,
                       size_t index) {
    const struct sweep_wall *wall = &findings->result.drives[direction].walls[index];
    printf("\"direction\": \"%s\", \"station\": %s, \"height\": %s", direction_name(direction),
           station(findings, wall->x).text, length(findings, wall->height).text);
}

static void print_list(const struct findings *findings, const char *name, size_t forward_count,
                       size_t backward_count,
                       void (*print_item)(const struct findings *, enum sweep_direction, size_t)) {
    printf(",\n  \"%s\": [", name);
    for (size_t i = 0; i < forward_count + backward_count; i++) {
        fputs(i > 0 ? ",\n    {" : "\n    {", stdout);
        if (i < forward_count) {
            print_item(findings, SWEEP_FORWARD, i);
        } else {
            print_item(findings, SWEEP_BACKWARD, i - forward_count);
        }
        putchar('}');
    }
    fputs(forward_count + backward_count > 0 ? "\n  ]" : "]", stdout);
}

void check_print_json(const struct findings *findings) {
    const struct sweep_request *request = &findings->request;
    const struct sweep_result *result = &findings->result;
    printf("{\n  \"verdict\": \"%s\",\n  ", verdict_name(result->verdict));
    print_worst(findings, result->worst_direction, "\n  ");
    printf("\"extra_ride_height\": %s,\n",
           isinf(result->lift) ? "null"
                               : length(findings, ceil(result->lift * Q16_ONE) / Q16_ONE).text);
    const struct sweep_pose *steepest = steepest_pose(findings);
    printf("  \"steepest\": {\"direction\": \"%s\", \"pitch\": %s, \"rear_x\": %s},\n",
           direction_name(steepest->direction),
           wide_text(rounded(steepest->pitch), unit_metre).text,
           station(findings, steepest->rear.x).text);
    printf("  \"unit\": \"%s\",\n  \"from\": %s,\n  \"to\": %s,\n", findings->job->unit->name,
           station(findings, request->from).text, station(findings, request->to).text);
    printf("  \"margin\": %s,\n  \"max_step\": %s", length(findings, request->margin).text,
           length(findings, request->max_step).text);
    const struct sweep_drive *forward = &result->drives[SWEEP_FORWARD];
    const struct sweep_drive *backward = &result->drives[SWEEP_BACKWARD];
    print_list(findings, "drives", request->drives[SWEEP_FORWARD], request->drives[SWEEP_BACKWARD],
               print_drive);
    print_list(findings, "scrapes", forward->stretch_count, backward->stretch_count, print_stretch);
    print_list(findings, "walls", forward->wall_count, backward->wall_count, print_wall);
    puts("\n}");
}
