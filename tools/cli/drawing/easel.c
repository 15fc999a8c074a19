#include "cli/drawing/easel.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

struct plot_axis station_axis(const struct easel *easel, const char *name, struct plot_range x) {
    const struct unit *unit = easel->subject->result->job->unit;
    return (struct plot_axis){.name = name,
                              .unit = unit->name,
                              .range = x,
                              .tight = true,
                              .hundreds = is_one_of(unit->name, "ft usft")};
}

struct plot_axis level_axis(const struct easel *easel, struct plot_range y) {
    return (struct plot_axis){
        .name = "Level", .unit = easel->subject->result->job->unit->name, .range = y};
}

struct plot_range scene_stations(const struct easel *easel, struct plot_range x) {
    const struct job *job = easel->subject->result->job;
    double metres = unit_in_metres(job->unit);
    return (struct plot_range){x.low * metres - (double)job->origin_x,
                               x.high * metres - (double)job->origin_x};
}

struct plot_style direction_style(enum sweep_direction direction) {
    if (direction == SWEEP_FORWARD) {
        return (struct plot_style){.colour = PLOT_BLUE, .width = 1.4, .label = "Forward"};
    }
    return (struct plot_style){.colour = PLOT_ORANGE, .width = 0.9, .label = "Backward"};
}

void mark_line(const struct easel *easel, const struct polyline *line, struct plot_style style) {
    if (line->count > 0) {
        plot_line(easel->figure, line->points, line->count, style);
    }
}

void mark_ground(const struct easel *easel, const struct polyline *line, const char *label) {
    plot_fill(easel->figure, line->points, line->count, -INFINITY,
              (struct plot_style){.colour = PLOT_EARTH, .transparency = 0.25, .label = label});
    mark_line(easel, line, (struct plot_style){.colour = PLOT_INK, .width = 0.9});
}

void mark_ceiling(const struct easel *easel, const struct polyline *line, const char *label) {
    if (line->count > 0) {
        plot_fill(easel->figure, line->points, line->count, INFINITY,
                  (struct plot_style){.colour = PLOT_GREY, .transparency = 0.7, .label = label});
        mark_line(easel, line, (struct plot_style){.colour = PLOT_INK, .width = 0.9});
    }
}

static void mark_wheel(const struct easel *easel, const struct drawn_wheel *wheel) {
    struct plot_style tyre = {.colour = PLOT_INK, .transparency = 0.25};
    if (wheel->radius == 0) {
        plot_polygon(easel->figure, wheel->wedge, COUNT_OF(wheel->wedge), tyre);
        return;
    }
    plot_disc(easel->figure, wheel->centre, wheel->radius, tyre);
    plot_disc(easel->figure, wheel->centre, 0.58 * wheel->radius,
              (struct plot_style){.colour = PLOT_PALE, .transparency = 0.25});
    plot_disc(easel->figure, wheel->centre, 0.08 * wheel->radius, tyre);
}

void mark_train(const struct easel *easel, const struct drawn_train *train,
                struct plot_style style) {
    for (const struct drawn_body *body = train->bodies; body < train->bodies + train->count;
         body++) {
        plot_polygon(easel->figure, body->outline.points, body->outline.count,
                     (struct plot_style){.colour = style.colour, .transparency = 0.85});
        mark_line(easel, &body->outline,
                  (struct plot_style){.colour = style.colour, .width = 0.6, .transparency = 0.4});
        mark_line(easel, &body->drawbar, (struct plot_style){.colour = PLOT_INK, .width = 1});
        plot_markers(easel->figure, body->drawbar.count > 1 ? &body->drawbar.points[1] : NULL,
                     body->drawbar.count > 1, (struct plot_style){.colour = PLOT_INK, .width = 3});
        for (size_t i = 0; i < body->wheel_count; i++) {
            mark_wheel(easel, &body->wheels[i]);
        }
        plot_line(easel->figure, body->outline.points, body->underside_count, style);
        style.label = NULL;
    }
}

void mark_worst(const struct easel *easel, enum sweep_side side, struct vector at,
                struct phrase words) {
    uint32_t colour = subject_fails(easel->subject, side) ? PLOT_RED : PLOT_GREEN;
    plot_markers(easel->figure, &at, 1, (struct plot_style){.colour = colour, .width = 4.5});
    plot_callout(easel->figure, at, words.text, colour);
}

struct phrase scale_phrase(struct vector ratio) {
    return ratio.x == ratio.y ? phrase("1:%g", ratio.x)
                              : phrase("1:%g along, 1:%g up", ratio.x, ratio.y);
}
