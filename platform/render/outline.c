#include "render/private.h"

/* How many of a column's points are searched for its lowest and highest. */
enum { COLUMN_SAMPLES = 128 };

static void add_point(struct outline *line, int64_t x, int64_t y) {
    if (line->count == 0) {
        line->y = y;
    }
    const vec2s point = xy(to_metres(x - line->x), to_metres(y - line->y));
    const vec2s *last = &line->points[line->count > 0 ? line->count - 1 : 0];
    if (line->count == 0 || point.x != last->x || point.y != last->y) {
        line->points[line->count++] = point;
    }
}

static trundle_sample sample_at(const trundle_scene *scene, int64_t x) {
    trundle_sample sample = {0};
    (void)trundle_ground_at(scene, within_span(x), &sample); /* level, if it cannot say */
    return sample;
}

/* With all the columns, enough chords to stay within a 16,384th of the length of the curve, if
 * there is room. */
static uint32_t chords_for(float curvature, int64_t length, uint32_t columns) {
    const float chords = sqrtf(2048 * curvature * to_metres(length)) / (float)OUTLINE_COLUMNS;
    return (uint32_t)glm_clamp(ceilf(chords * (float)columns), 1, 2 * (float)columns);
}

static void trace_curve(struct outline *line, const struct line_ground *ground, int64_t length,
                        uint32_t columns) {
    const trundle_scene *scene = ground->scene;
    const uint32_t chords = chords_for(ground->curvature, length, columns);
    line->smooth = true;
    for (uint32_t i = 0; i <= chords; i++) {
        const int64_t x = line->x + length * i / chords;
        add_point(line, x, sample_at(scene, x).height);
    }
    line->lead_in = to_metres(sample_at(scene, line->x).slope);
    line->lead_out = to_metres(sample_at(scene, line->x + length).slope);
}

/* The index of the first point at or after x. */
static uint32_t first_from(const struct line_ground *ground, int64_t x) {
    uint32_t low = 0;
    uint32_t high = ground->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (ground->points[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Ends the line at x. At a kerb that is the side it arrives on, so that neighbours meet. */
static void add_end(struct outline *line, const struct line_ground *ground, int64_t x) {
    const uint32_t next = first_from(ground, x);
    if (next == ground->count || next == 0 || ground->points[next].x == x) {
        add_point(line, x, ground->points[next == ground->count ? next - 1 : next].y);
    } else {
        const trundle_point a = ground->points[next - 1];
        const trundle_point b = ground->points[next];
        const double share = (double)(x - a.x) / ((double)b.x - a.x);
        add_point(line, x, a.y + llround(share * ((double)b.y - a.y)));
    }
}

static void add_extremes(struct outline *line, const trundle_point *points, uint32_t count) {
    const trundle_point *lowest = points;
    const trundle_point *highest = points;
    for (uint32_t i = 1; i < count; i += 1 + count / (COLUMN_SAMPLES + 1)) {
        lowest = points[i].y < lowest->y ? &points[i] : lowest;
        highest = points[i].y > highest->y ? &points[i] : highest;
    }
    const trundle_point *first = lowest < highest ? lowest : highest;
    const trundle_point *second = lowest < highest ? highest : lowest;
    add_point(line, first->x, first->y);
    add_point(line, second->x, second->y);
}

static void trace_points(struct outline *line, const struct line_ground *ground, int64_t length,
                         uint32_t columns) {
    uint32_t next = first_from(ground, line->x);
    const uint32_t end = first_from(ground, line->x + length);
    add_end(line, ground, line->x);
    if (end - next <= 2 * columns) {
        for (; next < end; next++) {
            add_point(line, ground->points[next].x, ground->points[next].y);
        }
    }
    for (uint32_t column = 1; next < end; column++) {
        const uint32_t stop = first_from(ground, line->x + length * column / columns);
        if (stop > next) {
            add_extremes(line, &ground->points[next], stop - next);
        }
        next = stop;
    }
    add_end(line, ground, line->x + length);
}

void outline_trace(struct outline *line, const struct line_ground *ground, int64_t from,
                   int64_t length, uint32_t columns) {
    line->x = from;
    line->count = 0;
    line->smooth = false;
    (ground->points != NULL ? trace_points : trace_curve)(line, ground, length, columns);
}

/* Of the chord between two points, at a third. */
static float chord_height(const vec2s *points, uint32_t from, uint32_t to, uint32_t at) {
    const float run = points[to].x - points[from].x;
    return run > 0 && at != to
               ? glm_lerp(points[from].y, points[to].y, (points[at].x - points[from].x) / run)
               : points[at].y;
}

static bool chord_fits(const vec2s *points, uint32_t from, uint32_t to, float tolerance) {
    bool fits = true;
    for (uint32_t i = from + 1; i < to && fits; i++) {
        fits = fabsf(chord_height(points, from, to, i) - points[i].y) <= tolerance;
    }
    return fits;
}

void outline_thin(const struct outline *line, float tolerance, struct outline *thin,
                  float heights[OUTLINE_POINTS]) {
    *thin = *line;
    thin->count = 1;
    heights[0] = line->points[0].y;
    for (uint32_t from = 0, to = 1; to < line->count; from = to++) {
        while (to + 1 < line->count && chord_fits(line->points, from, to + 1, tolerance)) {
            to++;
        }
        for (uint32_t i = from + 1; i <= to; i++) {
            heights[i] = chord_height(line->points, from, to, i);
        }
        thin->points[thin->count++] = line->points[to];
    }
}

float outline_height(const struct outline *line, float x) {
    uint32_t next = 1;
    while (next + 1 < line->count && line->points[next].x <= x) {
        next++;
    }
    const vec2s a = line->points[next - 1];
    const vec2s b = line->points[next];
    return b.x > a.x ? glm_lerp(a.y, b.y, (x - a.x) / (b.x - a.x)) : b.y;
}
