/* A drive over a surface as it is drawn: the poses that stand for it, and the area swept. */
#include "lib/sheet/easel.h"

enum { EVEN_POSES = 1200, MOST_MARKED = 600 };

/* ---- Poses ---- */

struct passage passage_of(const struct report *report, const struct drive *drive) {
    struct passage passage = report->trip.passage;
    passage.course = &drive->course;
    return passage;
}

const struct drive *plan_drive(const struct report *report) {
    const struct drive *blocked = report_blocked(report);
    return blocked ? blocked : report_closest(report, report_side(report));
}

const struct finding *plan_worst(const struct report *report) {
    const struct drive *drive = plan_drive(report);
    return report_blocked(report) ? &drive->stop.at : &drive->gaps[report_side(report)].least;
}

struct passage_pose *choose_poses(struct easel *easel, const struct drive *drive, size_t *count) {
    const size_t room = EVEN_POSES + (GAP_SIDES + 1) * (MOST_MARKED + 1);
    double *moments = g_new(double, room);
    *count = 0;
    for (size_t i = 0; i < EVEN_POSES; i++) {
        moments[(*count)++] = drive->reached * (double)i / (EVEN_POSES - 1);
    }
    for (const struct gaps *gaps = drive->gaps; gaps < drive->gaps + GAP_SIDES; gaps++) {
        size_t marked = gaps->count < MOST_MARKED ? gaps->count : MOST_MARKED;
        for (size_t i = 0; i < marked; i++) {
            moments[(*count)++] = gaps->items[i * gaps->count / marked].worst.progress;
        }
        moments[(*count)++] = gaps->least.progress;
    }
    for (size_t step = 1; (double)step < drive->reached && *count < room; step++) {
        if (course_at(&drive->course, (double)step - 0.5).reverses !=
            course_at(&drive->course, (double)step + 0.5).reverses) {
            moments[(*count)++] = (double)step;
        }
    }
    sort_numbers(moments, *count);
    const struct passage passage = passage_of(easel->report, drive);
    struct passage_pose *poses = easel_keep(easel, g_new(struct passage_pose, *count));
    for (size_t i = 0; i < *count; i++) {
        poses[i] = passage_place(&passage, moments[i]);
    }
    g_free(moments);
    return poses;
}

struct polyline trace_surface_gaps(struct easel *easel, enum gap_side side,
                                   const struct drive *drive) {
    const struct passage passage = passage_of(easel->report, drive);
    size_t count = 0;
    const struct passage_pose *poses = choose_poses(easel, drive, &count);
    struct polyline gaps = {0};
    for (size_t i = 0; i < count; i++) {
        double gap = passage_gap(&passage, &poses[i], (enum passage_side)side).clearance;
        polyline_add(&gaps, (struct vector){poses[i].plan.distance, gap});
    }
    return easel_keep_line(easel, gaps);
}

/* ---- Pixels ---- */

static float ground_under(const struct report *report, struct vector point) {
    q16 height = 0;
    bool known = greater(fabs(point.x), fabs(point.y)) < metres_of(TRUNDLE_SURFACE_SPAN) &&
                 surface_height(&report->job->surface, (q16)lround(point.x * Q16_ONE),
                                (q16)lround(-point.y * Q16_ONE), &height) == TRUNDLE_OK;
    return known ? (float)metres_of(height) : NAN;
}

/* Columns and rows, from the middle of the first pixel. */
static struct vector in_pixels(const struct swept_area *area, struct vector3 point) {
    struct vector offset = minus(plan_of(point), area->north_west);
    return (struct vector){offset.x / area->pixel - 0.5, -offset.y / area->pixel - 0.5};
}

static size_t index_within(double value, size_t count) {
    return (size_t)greater(0, lesser(value, (double)count));
}

static void lower_pixel(struct swept_area *area, size_t index, double gap) {
    area->gaps[index] = (float)fmin(area->gaps[index], gap);
}

/* The parallelogram corner + s along + t across, for s and t from 0 to 1. */
static void sweep_plate(struct swept_area *area, struct vector3 corner, struct vector3 along,
                        struct vector3 across) {
    struct vector origin = in_pixels(area, corner);
    struct vector a = minus(in_pixels(area, plus3(corner, along)), origin);
    struct vector b = minus(in_pixels(area, plus3(corner, across)), origin);
    double determinant = cross(a, b);
    struct vector middle = plus(origin, scaled(plus(a, b), 0.5));
    struct vector reach = {(fabs(a.x) + fabs(b.x)) / 2, (fabs(a.y) + fabs(b.y)) / 2};
    size_t west = index_within(ceil(middle.x - reach.x), area->columns);
    size_t east = index_within(middle.x + reach.x + 1, area->columns);
    size_t south = index_within(middle.y + reach.y + 1, area->rows);
    for (size_t row = index_within(ceil(middle.y - reach.y), area->rows);
         row < south && determinant != 0; row++) {
        for (size_t column = west; column < east; column++) {
            struct vector at = minus((struct vector){(double)column, (double)row}, origin);
            double s = cross(at, b) / determinant;
            double t = cross(a, at) / determinant;
            size_t index = row * area->columns + column;
            if (s >= 0 && s <= 1 && t >= 0 && t <= 1) {
                lower_pixel(area, index,
                            corner.y + s * along.y + t * across.y - area->ground[index]);
            }
        }
    }
}

static void sweep_outline(struct swept_area *area, const struct passage_body *body,
                          const trundle_transform3 *frame) {
    struct vector3 size = minus3(body->high, body->low);
    struct vector3 corner = frame_to_world(frame, body->low);
    struct vector3 along = scaled3(vector3_of_direction(frame->forward), size.x);
    struct vector3 across = scaled3(vector3_of_direction(frame->right), size.z);
    corner.y += 2 * MERELY_SWEPT;
    sweep_plate(area, corner, along, across);
}

static void sweep_underside(struct swept_area *area, const struct passage_body *body,
                            const trundle_transform3 *frame) {
    struct vector3 across = scaled3(vector3_of_direction(frame->right), body->width);
    struct vector3 last = {0};
    for (uint32_t i = 0; i < body->underside_count; i++) {
        struct vector point = vector_of(body->underside[i]);
        struct vector3 left =
            frame_to_world(frame, (struct vector3){point.x, point.y, -body->width / 2});
        if (i > 0) {
            sweep_plate(area, last, minus3(left, last), across);
        }
        last = left;
    }
}

/* A needle may stand between the middles of pixels, so its own gap is marked too. */
static void mark_needle(struct swept_area *area, const struct finding *finding) {
    struct vector at = in_pixels(area, finding->on_site);
    size_t column = index_within(at.x + 0.5, area->columns - 1);
    lower_pixel(area, index_within(at.y + 0.5, area->rows - 1) * area->columns + column,
                finding->value);
}

void swept_area_fill(struct easel *easel, struct swept_area *area, const struct passage_pose *poses,
                     size_t count) {
    const struct report *report = easel->report;
    area->ground = easel_keep(easel, g_new(float, area->columns * area->rows));
    area->gaps = easel_keep(easel, g_new(float, area->columns * area->rows));
    for (size_t row = 0; row < area->rows; row++) {
        for (size_t column = 0; column < area->columns; column++) {
            struct vector at = pixel_middle(area, column, row);
            area->ground[row * area->columns + column] = ground_under(report, at);
            area->gaps[row * area->columns + column] = INFINITY;
        }
    }
    for (size_t body = 0; body <= report->job->rig->trailer_count; body++) {
        struct passage_body sizes = passage_body(&report->trip.passage, body);
        sizes.underside_count = report_shows(report, GAP_UNDER) ? sizes.underside_count : 0;
        for (const struct passage_pose *pose = poses; pose < poses + count; pose++) {
            if (pose->status == TRUNDLE_OK) {
                sweep_outline(area, &sizes, passage_frame(pose, body));
                sweep_underside(area, &sizes, passage_frame(pose, body));
            }
        }
    }
    const struct gaps *scrapes = &plan_drive(report)->gaps[GAP_UNDER];
    for (size_t i = 0; i < scrapes->count; i++) {
        mark_needle(area, &scrapes->items[i].worst);
    }
}
