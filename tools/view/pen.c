#include "view/pen.h"

#include <string.h>

enum { CIRCLE_STEPS = 120, USUAL_TEXT_HEIGHT = 15 };

static const struct rgba paper = {255, 255, 255, 235};

struct pen pen_for(struct overlay *flat, const struct lens *view, const trundle_vehicle *vehicle,
                   float scale) {
    /* Text grows with a large picture, and shrinks to keep the panel inside a small one. */
    const float wanted = fmaxf(USUAL_TEXT_HEIGHT * scale, (float)view->height / 44);
    const float room = fminf((float)view->height / 30, (float)view->width / 52);
    return (struct pen){.flat = flat,
                        .view = view,
                        .to_clip = lens_to_clip(view),
                        .z = copysignf(to_metres(vehicle->track) / 2, view->eye.z),
                        .letter = overlay_set_text_height(flat, fminf(wanted, room))};
}

vec2s pen_place(const struct pen *pen, trundle_point point) {
    return glms_vec2(lens_local(pen->view, point, 0));
}

static bool find_pixel(const struct pen *pen, vec2s at, vec2s *pixel) {
    return lens_to_pixel(pen->view, &pen->to_clip, xyz(at.x, at.y, pen->z), pixel);
}

static float scaled(const struct pen *pen, float pixels) {
    return pixels * pen->letter.y / USUAL_TEXT_HEIGHT;
}

void pen_line(const struct pen *pen, vec2s from, vec2s to, float width, struct rgba colour) {
    if (find_pixel(pen, from, &from) && find_pixel(pen, to, &to)) {
        overlay_line(pen->flat, from, to, scaled(pen, width), colour);
    }
}

void pen_circle(const struct pen *pen, vec2s middle, float radius, float width,
                struct rgba colour) {
    vec2s last = xy(middle.x + radius, middle.y);
    for (int32_t i = 1; i <= CIRCLE_STEPS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / CIRCLE_STEPS;
        const vec2s next = xy(middle.x + radius * cosf(angle), middle.y + radius * sinf(angle));
        pen_line(pen, last, next, width, colour);
        last = next;
    }
}

void pen_dot(const struct pen *pen, vec2s at, struct rgba colour) {
    if (find_pixel(pen, at, &at)) {
        overlay_disc(pen->flat, at, scaled(pen, 6.5F), paper);
        overlay_disc(pen->flat, at, scaled(pen, 4.8F), colour);
    }
}

static vec2s tag_size(const struct pen *pen, const char *text) {
    return xy(pen->letter.x * (float)(strlen(text) + 2), 1.5F * pen->letter.y);
}

static void draw_tag(const struct pen *pen, vec2s corner, const char *text, struct rgba colour) {
    overlay_box(pen->flat, corner, tag_size(pen, text), scaled(pen, 5), paper);
    overlay_text(pen->flat, xy(corner.x + pen->letter.x, corner.y + pen->letter.y / 4), text,
                 colour);
}

void pen_label(const struct pen *pen, vec2s at, vec2s away, const char *text, struct rgba colour) {
    if (!find_pixel(pen, at, &at)) {
        return;
    }
    /* The leader ends at the tag's nearest side. */
    const vec2s size = tag_size(pen, text);
    const vec2s end = glms_vec2_add(at, glms_vec2_scale(away, pen->letter.y));
    const vec2s side =
        xy((1 - glm_signf(away.x)) / 2, away.x != 0 ? 0.5F : (1 - glm_signf(away.y)) / 2);
    overlay_line(pen->flat, at, end, scaled(pen, 1), colour);
    draw_tag(pen, glms_vec2_sub(end, glms_vec2_mul(size, side)), text, colour);
}

void pen_caption(struct pen *pen, const char *text, struct rgba colour) {
    const float margin = 0.8F * pen->letter.y;
    draw_tag(pen,
             xy((float)pen->view->width - margin - tag_size(pen, text).x,
                margin + 1.8F * pen->letter.y * (float)pen->captions++),
             text, colour);
}
