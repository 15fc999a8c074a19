/* An upright cut through a surface. Each triangle that the line crosses gives a straight piece, so
 * a kerb stays upright and nothing is sampled. */
#include "lib/check/report.h"

#include <stdlib.h>

#define TOUCHING 1e-7 /* m: a corner this near to the line is on it */
#define HIDDEN 1e-3   /* m: a piece this far under the ground is under another triangle */

struct cutter {
    struct vector from, direction;
    double length;
    struct segment *items; /* the pieces, as distances and heights */
    size_t count, capacity;
};

static void stretch_to(struct segment *piece, struct vector point) {
    piece->from = point.x < piece->from.x ? point : piece->from;
    piece->to = point.x > piece->to.x ? point : piece->to;
}

static struct vector on_piece(struct segment piece, double distance) {
    return between(piece.from, piece.to, (distance - piece.from.x) / (piece.to.x - piece.from.x));
}

static int32_t cut_triangle(void *context, const trundle_point3 corners[3]) {
    struct cutter *cutter = context;
    struct vector points[3];
    double aside[3];
    for (size_t i = 0; i < 3; i++) {
        struct vector offset = minus(plan_of(vector3_of(corners[i])), cutter->from);
        points[i] = (struct vector){dot(offset, cutter->direction), metres_of(corners[i].y)};
        aside[i] = cross(cutter->direction, offset);
    }
    struct segment piece = {{INFINITY, 0}, {-INFINITY, 0}};
    for (size_t i = 0; i < 3; i++) {
        size_t next = (i + 1) % 3;
        if (fabs(aside[i]) <= TOUCHING) {
            stretch_to(&piece, points[i]);
        } else if (aside[i] * aside[next] < 0) {
            stretch_to(&piece,
                       between(points[i], points[next], aside[i] / (aside[i] - aside[next])));
        }
    }
    double from = greater(piece.from.x, 0);
    double to = lesser(piece.to.x, cutter->length);
    if (to - from > TOUCHING) {
        LIST_ADD(cutter, (struct segment){on_piece(piece, from), on_piece(piece, to)});
    }
    return true;
}

static int by_start(const void *left, const void *right) {
    double a = ((const struct segment *)left)->from.x;
    double b = ((const struct segment *)right)->from.x;
    return (a > b) - (a < b);
}

static q16 within_span(double metres) {
    return (q16)lround(
        greater(-TRUNDLE_SURFACE_SPAN, lesser(metres * Q16_ONE, TRUNDLE_SURFACE_SPAN)));
}

trundle_box box_round(struct segment line) {
    return (trundle_box){within_span(lesser(line.from.x, line.to.x)) - 1,
                         within_span(-greater(line.from.y, line.to.y)) - 1,
                         within_span(greater(line.from.x, line.to.x)) + 1,
                         within_span(-lesser(line.from.y, line.to.y)) + 1};
}

/* Of the pieces from `first` on that span a distance, the highest there; or NULL. */
static const struct segment *highest_at(const struct cutter *cutter, size_t first,
                                        double distance) {
    const struct segment *highest = NULL;
    for (const struct segment *piece = &cutter->items[first];
         piece < cutter->items + cutter->count && piece->from.x < distance; piece++) {
        if (piece->to.x > distance &&
            (!highest || on_piece(*piece, distance).y > on_piece(*highest, distance).y + HIDDEN)) {
            highest = piece;
        }
    }
    return highest;
}

/* Between one end of a piece and the next, the ground is the highest piece. */
static void join_pieces(const struct cutter *cutter, double first_distance,
                        struct polyline *section) {
    double *ends = g_new(double, 2 * cutter->count);
    for (size_t i = 0; i < cutter->count; i++) {
        ends[2 * i] = cutter->items[i].from.x;
        ends[2 * i + 1] = cutter->items[i].to.x;
    }
    sort_numbers(ends, 2 * cutter->count);
    for (size_t i = 0, first = 0; i + 1 < 2 * cutter->count; i++) {
        if (ends[i + 1] - ends[i] <= 2 * TOUCHING) {
            continue;
        }
        while (first + 1 < cutter->count && cutter->items[first].to.x <= ends[i] + TOUCHING) {
            first++;
        }
        const struct segment *top = highest_at(cutter, first, (ends[i] + ends[i + 1]) / 2);
        for (size_t end = i; end <= i + 1; end++) {
            struct vector point = {first_distance + ends[end],
                                   top ? on_piece(*top, ends[end]).y : (double)NAN};
            if (section->count == 0 ||
                !(norm(minus(point, section->points[section->count - 1])) < metres_of(2))) {
                polyline_add(section, point);
            }
        }
    }
    g_free(ends);
}

void cut_surface(const trundle_surface_scene *scene, struct segment line, double first_distance,
                 struct polyline *section) {
    struct cutter cutter = {.from = line.from, .length = norm(minus(line.to, line.from))};
    if (cutter.length > TOUCHING) {
        cutter.direction = scaled(minus(line.to, line.from), 1 / cutter.length);
        trundle_box box = box_round(line);
        (void)trundle_surface_triangles(scene, &box, cut_triangle, &cutter);
    }
    if (cutter.count > 0) {
        qsort(cutter.items, cutter.count, sizeof *cutter.items, by_start);
        join_pieces(&cutter, first_distance, section);
    }
    free(cutter.items);
}
