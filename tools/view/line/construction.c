#include "view/line/line.h"

enum { PATH_STEPS = 400, ROOT_SAMPLES = 256 };

static const struct rgba path_blue = {20, 90, 200, 255};
static const struct rgba circle_magenta = {190, 30, 130, 255};
static const struct rgba tangent_green = {0, 125, 70, 255};
static const struct rgba normal_red = {205, 60, 10, 255};
static const struct rgba ghost_violet = {120, 30, 200, 255};
static const struct rgba bracket_amber = {255, 185, 0, 255};

static void keep_round(void *context, const trundle_round *round) {
    struct bisection_step *bisection = context;
    bisection->count = round->number;
    if (round->number == 1) {
        bisection->first_width = (int64_t)round->high.x - round->low.x;
    }
    if (round->number <= bisection->wanted) {
        bisection->round = *round;
    }
}

/* From centre to centre, in LSB. */
static double spine_of(const trundle_vehicle *vehicle) {
    return hypot(vehicle->wheelbase, trundle_front_radius(vehicle) - vehicle->radius);
}

/* Rests the front wheel with its centre at x. Returns by how many LSB that is too far from the
 * rear centre, or NaN if it cannot rest there. */
static double try_front_wheel(const struct line_drive *drive, int64_t x, trundle_wheel *wheel) {
    const trundle_point rear = drive->pose.rear.centre;
    return x <= Q16_MAX && trundle_path_rest(&drive->paths[FRONT_AXLE], (q16)x, wheel) == TRUNDLE_OK
               ? hypot((double)x - rear.x, (double)wheel->centre.y - rear.y) -
                     spine_of(&drive->job->scene->vehicle)
               : NAN;
}

/* Whether every wheel behind the front one is too near, and every wheel ahead of it too far. */
static bool has_one_root(const struct line_drive *drive, int64_t low, int64_t high) {
    bool one = !drive->pose.front.on_wall && !drive->pose.rear.on_wall;
    for (int64_t i = 0; i <= ROOT_SAMPLES && one; i++) {
        trundle_wheel wheel;
        const int64_t x = low + (high - low) * i / ROOT_SAMPLES;
        const double excess = try_front_wheel(drive, x, &wheel);
        one = (x < drive->pose.front.centre.x ? -excess : excess) > -2;
    }
    return one;
}

/* On straight pieces, the core walks to the piece that holds the first root, and bisects only that.
 * It may be millimetres long. This shows the same method from the whole wheelbase. */
static void bisect_whole_wheelbase(const struct line_drive *drive,
                                   struct bisection_step *bisection) {
    const q16 from = drive->pose.rear.centre.x;
    const int64_t to = from + llround(spine_of(&drive->job->scene->vehicle)) + 1;
    trundle_wheel low = {0};
    trundle_wheel high = {0};
    if (2 * bisection->first_width > to - from || !has_one_root(drive, from, to) ||
        isnan(try_front_wheel(drive, from, &low) + try_front_wheel(drive, to, &high))) {
        return;
    }
    for (uint32_t number = 1; high.centre.x - low.centre.x > 1; number++) {
        trundle_round round = {number, low.centre, high.centre, low, 0};
        const double excess =
            try_front_wheel(drive, low.centre.x + (high.centre.x - low.centre.x) / 2, &round.trial);
        if (isnan(excess)) {
            return;
        }
        round.excess = within_span(llround(excess));
        keep_round(bisection, &round);
        *(excess < 0 ? &low : &high) = round.trial;
    }
}

struct bisection_step bisection_at(const struct line_drive *drive, uint32_t wanted) {
    struct bisection_step bisection = {.wanted = wanted};
    const trundle_observer observer = {keep_round, &bisection};
    const trundle_scene *scene = drive->job->scene;
    trundle_pose pose;
    if (drive->pose.rear.on_wall) { /* where its x would mean the top */
        trundle_odometer odometer = drive->odometers[REAR_AXLE];
        (void)trundle_bisect_at_distance(scene, &odometer, drive->rolled[REAR_AXLE], &observer,
                                         &pose);
    } else {
        (void)trundle_bisect(scene, drive->pose.rear.centre.x, &observer, &pose);
    }
    bisect_whole_wheelbase(drive, &bisection);
    return bisection;
}

/* The centre path between two of its points. Samples keep their places as the car moves, or the
 * line would shimmer. */
static void draw_path(const struct pen *pen, const trundle_path *path, trundle_point from,
                      trundle_point to, float width, struct rgba colour) {
    const int64_t step = 1 + to_lsb(2 * lens_half_width(pen->view)) / PATH_STEPS;
    vec2s last = pen_place(pen, from);
    for (int64_t x = from.x / step * step; x < to.x; x += step) {
        trundle_wheel wheel;
        if (x > from.x && trundle_path_rest(path, (q16)x, &wheel) == TRUNDLE_OK) {
            pen_line(pen, last, pen_place(pen, wheel.centre), width, colour);
            last = pen_place(pen, wheel.centre);
        }
    }
    pen_line(pen, last, pen_place(pen, to), width, colour);
}

/* The point of the centre path at some metres from the anchor, or failing that the anchor. */
static trundle_point path_point(const struct pen *pen, const trundle_path *path, float x) {
    trundle_wheel wheel = {.centre = {pen->view->anchor.x, pen->view->anchor.y}};
    (void)trundle_path_rest(path, within_span(pen->view->anchor.x + to_lsb(x)), &wheel);
    return wheel.centre;
}

/* From the contact towards the centre. A knife edge has only the ground's slope to go by. */
static vec2s normal_of(const struct pen *pen, const trundle_scene *scene,
                       const trundle_wheel *wheel) {
    trundle_sample ground = {0};
    if (wheel->centre.x != wheel->contact.x || wheel->centre.y != wheel->contact.y) {
        return glms_vec2_normalize(
            glms_vec2_sub(pen_place(pen, wheel->centre), pen_place(pen, wheel->contact)));
    }
    (void)trundle_ground_at(scene, wheel->contact.x, &ground);
    return glms_vec2_normalize(xy(-to_metres(ground.slope), 1));
}

static vec2s moved(vec2s from, vec2s direction, float metres) {
    return glms_vec2_add(from, glms_vec2_scale(direction, metres));
}

static void draw_wheel(struct pen *pen, const trundle_scene *scene, const trundle_wheel *wheel,
                       float radius, bool labelled) {
    const float reach = fmaxf(1.5F * radius, to_metres(scene->vehicle.wheelbase) / 5);
    const vec2s centre = pen_place(pen, wheel->centre);
    const vec2s contact = pen_place(pen, wheel->contact);
    const vec2s normal = normal_of(pen, scene, wheel);
    const vec2s tangent = xy(normal.y, -normal.x);
    pen_circle(pen, centre, radius, 1.8F, ink);
    pen_line(pen, moved(contact, tangent, -reach), moved(contact, tangent, reach), 2.4F,
             tangent_green);
    pen_line(pen, contact, moved(contact, normal, 1.1F * reach), 2.4F, normal_red);
    if (labelled) {
        pen_label(pen, moved(contact, tangent, -0.85F * reach), xy(0, 2), "tangent", tangent_green);
        pen_label(pen, moved(contact, normal, 1.1F * reach), xy(-1, -1.2F), "normal", normal_red);
        pen_label(pen, contact, xy(1.2F, 2.6F), "contact", ink);
    }
    pen_dot(pen, contact, ink);
    pen_dot(pen, centre, path_blue);
}

static struct phrase length_in(const struct job *job, int64_t lsb) {
    return phrase("%s %s", job_length_text(job, lsb).text, job->unit->name);
}

static void draw_round(const struct line_drive *drive, struct pen *pen, uint32_t number) {
    const trundle_path *front_path = &drive->paths[FRONT_AXLE];
    const struct job *job = drive->job;
    const struct bisection_step bisection = bisection_at(drive, number);
    const trundle_round *round = &bisection.round;
    if (bisection.count == 0) {
        return;
    }
    const vec2s low = pen_place(pen, round->low);
    const vec2s high = pen_place(pen, round->high);
    const vec2s trial = pen_place(pen, round->trial.centre);
    if (high.x - low.x < 8 * lens_half_width(pen->view)) { /* or it is too long to trace */
        draw_path(pen, front_path, round->low, round->high, 7, bracket_amber);
    }
    pen_circle(pen, trial, to_metres(front_path->radius), 1.8F, ink);
    pen_line(pen, pen_place(pen, drive->pose.rear.centre), trial, 1.8F, ink);
    pen_label(pen, low, xy(-1.2F, -3.2F), "too near", tangent_green);
    pen_label(pen, high, xy(1.2F, -3.2F), "too far", normal_red);
    pen_label(pen, trial, xy(0, 2), "trial", ink);
    pen_dot(pen, low, tangent_green);
    pen_dot(pen, high, normal_red);
    pen_dot(pen, trial, ink);

    const float width = 2 * lens_half_width(pen->view);
    const int64_t bracket = to_lsb(glms_vec2_distance(low, high));
    const struct phrase miss =
        phrase("the trial is %s too %s", length_in(job, llabs(round->excess)).text,
               round->excess < 0 ? "near" : "far");
    pen_caption(pen,
                phrase("round %u of %u: the bracket is %s", round->number, bisection.count,
                       length_in(job, bracket).text),
                ink);
    pen_caption(pen, round->excess != 0 ? miss : phrase("the trial is within an LSB"), ink);
    if (width < to_metres(job->scene->vehicle.wheelbase)) {
        pen_caption(
            pen, phrase("magnified: the view is %s wide", length_in(job, to_lsb(width)).text), ink);
    }
}

void construction_draw(const struct line_drive *drive, uint32_t round, struct pen *pen) {
    const trundle_scene *scene = drive->job->scene;
    const trundle_path *paths = drive->paths;
    const bool unequal = paths[REAR_AXLE].radius != paths[FRONT_AXLE].radius;
    const float wheelbase = (float)(spine_of(&scene->vehicle) / Q16_ONE);
    const float middle = pen->view->target.x;
    const float half_width = lens_half_width(pen->view);
    const vec2s rear = pen_place(pen, drive->pose.rear.centre);
    const vec2s front = pen_place(pen, drive->pose.front.centre);
    const float aside = to_metres(trundle_pitch(&drive->pose)) + 0.65F; /* clear of the wheel */
    for (const trundle_path *path = paths; path <= paths + unequal; path++) {
        draw_path(pen, path, path_point(pen, path, middle - half_width),
                  path_point(pen, path, middle + half_width), 2.4F, path_blue);
    }
    pen_circle(pen, rear, wheelbase, 2, circle_magenta);
    pen_label(pen,
              pen_place(pen, path_point(pen, &paths[FRONT_AXLE],
                                        middle - (0.68F - 1.7F * pen->view->covered) * half_width)),
              xy(0, -2), unequal ? "front centre path" : "centre path", path_blue);
    pen_label(pen, moved(rear, xy(cosf(aside), sinf(aside)), wheelbase), xy(1.5F, -1),
              "circle of radius L", circle_magenta);
    if (round > 0) {
        draw_round(drive, pen, round);
    } else {
        pen_line(pen, rear, front, 2, circle_magenta);
        pen_label(pen, glms_vec2_lerp(rear, front, 0.5F), xy(0, 0.6F), "L", circle_magenta);
        draw_wheel(pen, scene, &drive->pose.front, to_metres(paths[FRONT_AXLE].radius), false);
    }
    draw_wheel(pen, scene, &drive->pose.rear, to_metres(paths[REAR_AXLE].radius), round == 0);
}

/* The textbook method's car in single precision, with its rear centre at the same x as ours. */
trundle_pose ghost_draw(struct line_world *line, struct pen *pen) {
    const float x = to_metres(line->drive.pose.rear.centre.x);
    struct textbook_float_pose pose;
    trundle_point centres[2];
    double apart[2];
    textbook_float_place(&line->ghost, textbook_float_contact_under(&line->ghost, x), &pose);
    for (uint32_t i = REAR_AXLE; i <= FRONT_AXLE; i++) {
        const struct float_vector theirs = i == REAR_AXLE ? pose.rear.centre : pose.front.centre;
        const struct vector ours = vector_of(line->drive.wheels[i].centre);
        apart[i] = hypot(theirs.x - ours.x, theirs.y - ours.y);
        centres[i] = (trundle_point){nearest_q16(theirs.x), nearest_q16(theirs.y)};
        pen_circle(pen, pen_place(pen, centres[i]), line->ghost.radius, 3, colour_ghost);
        pen_dot(pen, pen_place(pen, centres[i]), colour_ghost);
    }
    const double most = fmax(apart[REAR_AXLE], apart[FRONT_AXLE]);
    const struct phrase words =
        phrase("textbook float: %s wheel %.3f mm (%.0f LSB) away",
               most > apart[REAR_AXLE] ? "front" : "rear", 1000 * most, most * Q16_ONE);
    pen_caption(pen, words, ghost_violet);
    if (line->ghost_most > most) { /* a trough is soon crossed */
        pen_caption(pen, phrase("most so far: %.3f mm", 1000 * line->ghost_most), ghost_violet);
    }
    line->ghost_most = fmax(line->ghost_most, most);
    return (trundle_pose){.rear.centre = centres[REAR_AXLE], .front.centre = centres[FRONT_AXLE]};
}
