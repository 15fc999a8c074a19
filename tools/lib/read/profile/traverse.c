/* A table's points in plan. To be a profile they must run along a line that is nearly straight,
 * and agree with any stations that they have. */
#include "lib/read/profile/columns.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

/* m between marks. Over about a car's length, a surveyor's wandering does not look like a bend. */
#define MARK_SPACING 4

/* ---- What a profile's points may not do ---- */

/* A line neither turns back on itself, nor wanders to and fro as a grid or a scatter does. */
static bool check_is_line(struct traverse *traverse, struct vector step) {
    struct table *table = traverse->chosen->table;
    const double stride = 0.5; /* m; shorter steps may be the two edges of a kerb */
    bool turns_back = dot(step, traverse->step) < 0 && norm(step) > stride;
    double length = decimal_to_double(traverse->length);
    bool wanders =
        length > 2.5 * norm(minus(traverse->extent.high, traverse->extent.low)) + 2 * stride;
    if (traverse->is_in_doubt || (!turns_back && !wanders)) {
        return true;
    }
    traverse->is_in_doubt = true;
    if (table->options->columns) {
        table_warn(table, "the points double back here, so they may not be one line");
        return true;
    }
    return table_fail(table,
                      "the points double back here, so they are not one line; give them as "
                      "{surface}, take one section with {rows} %u-%zu, or follow them as they are "
                      "by naming three {columns}",
                      table->options->first_row ? table->options->first_row : 1,
                      table->row_count - 1);
}

/* On a bend the inner wheels climb more steeply than the line does, and the body cuts the corner.
 * Three marks a, b and c apart, the middle one h off the chord, lie on a radius of a b / (2 h). */
static bool check_is_straight(struct traverse *traverse) {
    const double wandering = 0.25; /* m */
    const double wide_radius = 30; /* m */
    const double slight_turn = 20 * M_PI / 180;
    const struct profile *profile = traverse->profile;
    if (profile->mark_count < 3 || traverse->chosen->table->options->columns) {
        return true;
    }
    const struct profile_mark *marks = &profile->marks[profile->mark_count - 3];
    struct vector in = minus(marks[1].place, marks[0].place);
    struct vector out = minus(marks[2].place, marks[1].place);
    double off_chord = fabs(cross(in, out)) / norm(plus(in, out));
    double turn = atan2(fabs(cross(in, out)), dot(in, out));
    bool is_tight = norm(in) * norm(out) < 2 * off_chord * wide_radius || turn > slight_turn;
    return !(off_chord > wandering && is_tight) ||
           table_fail(traverse->chosen->table,
                      "the points bend by %.0f degrees in plan, and a vehicle on a bend has less "
                      "room than a profile shows; check a {path} over a {surface}, or take them as "
                      "straight with {columns} %s",
                      turn * 180 / M_PI, setting_of(traverse->chosen).text);
}

/* From mark to mark, a station grows by no less than the chord, and no more than the way round. */
static bool check_stations(struct traverse *traverse, double chord) {
    const struct profile_columns *chosen = traverse->chosen;
    double way = decimal_to_double(traverse->length) - traverse->length_at_mark;
    double written = fabs(traverse->written - traverse->written_at_mark);
    double slack = 0.05 + 0.015 * way;
    if (!(written < chord - slack || written > way + slack)) {
        return true; /* as it is where there is no such column, and `written` is NaN */
    }
    size_t distance = traverse->distance->column;
    size_t level = chosen->columns[ground_index(chosen)];
    return table_fail(chosen->table,
                      "'%.60s' goes on by %.3f m where the coordinates go on by %.3f m; give "
                      "{columns} %zu,%zu to take it as the station, or {columns} %zu,%zu,%zu to "
                      "measure along the coordinates",
                      chosen->table->columns[distance].label, written, way, distance + 1, level + 1,
                      traverse->east->column + 1, traverse->north->column + 1, level + 1);
}

/* ---- Following ---- */

static double way_from_last_mark(const struct traverse *traverse) {
    const struct profile *profile = traverse->profile;
    return norm(minus(traverse->latest.place, profile->marks[profile->mark_count - 1].place));
}

static bool add_mark(struct traverse *traverse) {
    struct profile *profile = traverse->profile;
    if (profile->mark_count && !check_stations(traverse, way_from_last_mark(traverse))) {
        return false;
    }
    traverse->written_at_mark = traverse->written;
    traverse->length_at_mark = decimal_to_double(traverse->length);
    return (ARRAY_PUSH(profile->marks, profile->mark_capacity, profile->mark_count,
                       traverse->latest) ||
            table_fail(traverse->chosen->table, "out of memory")) &&
           check_is_straight(traverse);
}

bool traverse_follow(struct traverse *traverse) {
    if (!traverse->east->is_present || !traverse->north->is_present) {
        return true;
    }
    struct decimal east = traverse->east->value;
    struct decimal north = traverse->north->value;
    struct vector place = {decimal_to_double(east), decimal_to_double(north)};
    struct vector step = {decimal_to_double(decimal_subtract(east, traverse->last_east)),
                          decimal_to_double(decimal_subtract(north, traverse->last_north))};
    const bool is_first = traverse->profile->mark_count == 0;
    if (is_first) {
        step = (struct vector){0, 0};
        traverse->extent = (struct extent){place, place};
    }
    traverse->last_east = east;
    traverse->last_north = north;
    if (traverse->length.whole < DECIMAL_LIMIT) {
        traverse->length =
            decimal_add(traverse->length, decimal_from_double(hypot(step.x, step.y)));
    }
    traverse->extent = extent_with(traverse->extent, place);
    const bool is_survey = traverse->profile->is_measured_in_plan;
    if (is_survey && !check_is_line(traverse, step)) {
        return false;
    }
    if (norm(step) > 0.1) {
        traverse->step = step;
    }
    traverse->written =
        traverse->distance->is_present ? decimal_to_double(traverse->distance->value) : (double)NAN;
    traverse->latest = (struct profile_mark){place, is_survey ? decimal_to_double(traverse->length)
                                                              : traverse->written};
    return (!is_first && way_from_last_mark(traverse) < MARK_SPACING) || add_mark(traverse);
}

bool traverse_finish(struct traverse *traverse) {
    const struct profile *profile = traverse->profile;
    return profile->mark_count == 0 ||
           traverse->latest.station == profile->marks[profile->mark_count - 1].station ||
           add_mark(traverse);
}

/* ---- One profile along another ---- */

/* The station of the nearest point of the marks' line, which goes straight on past its ends. */
static double station_beside(const struct profile *profile, struct vector place, double *aside) {
    double station = NAN;
    *aside = INFINITY;
    for (size_t i = 0; i + 1 < profile->mark_count; i++) {
        const struct profile_mark *marks = &profile->marks[i];
        struct vector along = minus(marks[1].place, marks[0].place);
        double share = dot(minus(place, marks[0].place), along) / dot(along, along);
        share = i > 0 ? greater(share, 0) : share;
        share = i + 2 < profile->mark_count ? lesser(share, 1) : share;
        double distance = norm(minus(place, between(marks[0].place, marks[1].place, share)));
        if (distance < *aside) {
            *aside = distance;
            station = marks[0].station + share * (marks[1].station - marks[0].station);
        }
    }
    return station;
}

/* Moves the points that lie from one of the other's marks to the next. */
static bool move_stretch(const struct profile *profile, const struct profile *other, size_t index,
                         struct profile_point *points, size_t *moved) {
    const double widest_lane = 5; /* m */
    const bool is_rising = other->marks[0].station < other->marks[other->mark_count - 1].station;
    const struct profile_mark *from =
        &other->marks[is_rising ? index : other->mark_count - 1 - index];
    const struct profile_mark *to = is_rising ? from + 1 : from - 1;
    double aside[2];
    double start = station_beside(profile, from->place, &aside[0]);
    double end = station_beside(profile, to->place, &aside[1]);
    double length = to->station - from->station;
    for (; *moved < other->count; ++*moved) {
        double share = (metres_of(points[*moved].x) - from->station) / length;
        if (share > 1 && index + 2 < other->mark_count) {
            break;
        }
        points[*moved].x = llround((start + share * (end - start)) * Q16_ONE);
    }
    return greater(aside[0], aside[1]) <= widest_lane && fabs(end - start) >= 0.9 * length - 0.25;
}

static bool move_points(const struct profile *profile, const struct profile *other,
                        struct profile_point *points, struct diagnostics *diagnostics) {
    if (profile->mark_count < 2) {
        return diag_fail_at(diagnostics, other->file, 0,
                            "it has coordinates and the ground has only stations, so nothing says "
                            "where it starts; give it the ground's stations");
    }
    bool is_along = other->mark_count >= 2;
    for (size_t i = 0, moved = 0; is_along && i + 1 < other->mark_count; i++) {
        is_along = move_stretch(profile, other, i, points, &moved);
    }
    if (points[0].x > points[other->count - 1].x) {
        profile_points_reverse(points, other->count);
    }
    for (size_t i = 0; i + 1 < other->count; i++) {
        is_along = is_along && points[i].x <= points[i + 1].x;
    }
    return is_along || diag_fail_at(diagnostics, other->file, 0,
                                    "its coordinates do not run along those of the ground; give it "
                                    "the ground's stations, or check a {surface}");
}

struct profile_point *profile_points_along(const struct profile *profile,
                                           const struct profile *other,
                                           struct diagnostics *diagnostics) {
    struct profile_point *points = diag_allocate(diagnostics, other->count, sizeof *points);
    if (!points) {
        return NULL;
    }
    memcpy(points, other->points, other->count * sizeof *points);
    const bool is_by_coordinates =
        other->is_measured_in_plan || (profile->is_measured_in_plan && other->mark_count >= 2);
    if (is_by_coordinates && !move_points(profile, other, points, diagnostics)) {
        free(points);
        return NULL;
    }
    return points;
}
