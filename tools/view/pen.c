#include "view/panel.h"

#include <string.h>

enum { CIRCLE_STEPS = 120, USUAL_TEXT_HEIGHT = 15, CAPTION_LETTERS = 64 };

static const struct rgba paper = {255, 255, 255, 235};

/* Text grows with a large picture, and shrinks to keep the panel inside a small one. */
vec2s pen_choose_letters(struct overlay *flat, struct display_size size) {
    const float wanted = fmaxf((float)USUAL_TEXT_HEIGHT * size.scale, (float)size.height / 44);
    const float room = fminf((float)size.height / 30, (float)size.width / 52);
    return overlay_set_text_height(flat, fminf(wanted, room));
}

vec2s pen_place(const struct pen *pen, trundle_point point) {
    return glms_vec2(lens_local(pen->view, (trundle_point3){point.x, point.y, 0}));
}

vec2s pen_move_to(struct pen *pen, trundle_point3 point) {
    const vec3s local = lens_local(pen->view, point);
    pen->z = local.z;
    return glms_vec2(local);
}

static bool find_pixel(const struct pen *pen, vec2s at, vec2s *pixel) {
    return lens_to_pixel(pen->view, &pen->to_clip, xyz(at.x, at.y, pen->z), pixel);
}

static float scaled(const struct pen *pen, float pixels) {
    return pixels * pen->letter.y / (float)USUAL_TEXT_HEIGHT;
}

/* Brings the far end of a line to just outside the picture. Millions of pixels away, it would spoil
 * the arithmetic that draws the near end. */
static vec2s shortened(const struct pen *pen, vec2s near, vec2s far) {
    const float most = glms_vec2_norm(near) + (float)(pen->view->width + pen->view->height);
    const float length = glms_vec2_distance(near, far);
    return length > most ? glms_vec2_lerp(near, far, most / length) : far;
}

void pen_line(const struct pen *pen, vec2s from, vec2s to, float width, struct rgba colour) {
    if (find_pixel(pen, from, &from) && find_pixel(pen, to, &to)) {
        overlay_line(pen->flat, shortened(pen, to, from), shortened(pen, from, to),
                     scaled(pen, width), colour);
    }
}

/* Of a circle much larger than a flat view, only the arc nearest to its middle is drawn. */
void pen_circle(const struct pen *pen, vec2s middle, float radius, float width,
                struct rgba colour) {
    const vec3s target = pen->view->target;
    const float seen = lens_half_width(pen->view) + pen->view->half_height;
    const float half_arc = pen->view->flat && radius > 2 * seen ? 2 * seen / radius : GLM_PIf;
    const double towards = atan2f(target.y - middle.y, target.x - middle.x);
    vec2s last = middle;
    for (int32_t i = 0; i <= CIRCLE_STEPS; i++) {
        const double angle = towards + half_arc * (2.0 * i / (double)CIRCLE_STEPS - 1);
        const vec2s next =
            xy(middle.x + (float)(radius * cos(angle)), middle.y + (float)(radius * sin(angle)));
        if (i > 0) {
            pen_line(pen, last, next, width, colour);
        }
        last = next;
    }
}

void pen_dot(const struct pen *pen, vec2s at, struct rgba colour) {
    if (find_pixel(pen, at, &at)) {
        overlay_disc(pen->flat, at, scaled(pen, 6.5F),
                     colour_with_alpha(paper, colour.a < paper.a ? colour.a : paper.a));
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

/* Moves a tag into the picture, and then out from under the panel by the shorter way. */
static vec2s in_the_open(const struct pen *pen, vec2s corner, vec2s size) {
    const vec2s picture = xy((float)pen->view->width, (float)pen->view->height);
    corner = glms_vec2_maxv(glms_vec2_minv(corner, glms_vec2_sub(picture, size)), xy(0, 0));
    const vec2s under = glms_vec2_sub(glms_vec2_adds(pen->panel, pen->letter.x), corner);
    if (pen->panel.x == 0 || under.x <= 0 || under.y <= 0) {
        return corner;
    }
    const bool fits_below = corner.y + under.y + size.y <= picture.y;
    return glms_vec2_add(corner, under.y < under.x && fits_below ? xy(0, under.y) : xy(under.x, 0));
}

/* Moves a tag up or down, by `way`, until it is on no other, and claims the place. */
static vec2s off_the_others(struct pen *pen, vec2s corner, vec2s size, float way) {
    for (uint32_t i = 0; i < pen->tag_count;) {
        const vec2s to = glms_vec2_sub(glms_vec2(pen->tags[i]), corner);
        const bool overlaps = to.x < size.x && -to.x < pen->tags[i].z && fabsf(to.y) < size.y;
        corner.y = overlaps ? pen->tags[i].y + copysignf(size.y + 2, way) : corner.y;
        i = overlaps ? 0 : i + 1;
    }
    if (pen->tag_count < COUNT(pen->tags)) {
        pen->tags[pen->tag_count++] = xyz(corner.x, corner.y, size.x);
    }
    return corner;
}

void pen_label(struct pen *pen, vec2s at, vec2s away, const char *text, struct rgba colour) {
    if (!find_pixel(pen, at, &at) || at.x < 0 || at.x > (float)pen->view->width || at.y < 0 ||
        at.y > (float)pen->view->height) {
        return;
    }
    /* The leader ends at the tag's nearest side. */
    const vec2s size = tag_size(pen, text);
    const vec2s side = glms_vec2_mul(
        size, xy((1 - glm_signf(away.x)) / 2, away.x != 0 ? 0.5F : (1 - glm_signf(away.y)) / 2));
    const vec2s end = glms_vec2_add(at, glms_vec2_scale(away, pen->letter.y));
    const vec2s wanted = in_the_open(pen, glms_vec2_sub(end, side), size);
    const vec2s corner = off_the_others(pen, wanted, size, wanted.x < pen->panel.x ? 1 : away.y);
    overlay_line(pen->flat, at, glms_vec2_add(corner, side), scaled(pen, 1), colour);
    draw_tag(pen, corner, text, colour);
}

void pen_scrape(struct pen *pen, vec2s at, q16 clearance, const struct unit *unit) {
    const struct number_text depth = wide_text(-(int64_t)clearance, unit);
    pen_label(pen, at, xy(0, 2.5F), phrase("scrapes by %s %s", depth.text, unit->name).text,
              colour_scrape);
    pen_dot(pen, at, colour_scrape);
}

/* As many whole words as fit, or failing that as many letters. */
static size_t first_line(const char *text, size_t room) {
    if (strlen(text) <= room) {
        return strlen(text);
    }
    const char *space = memrchr(text, ' ', room + 1);
    return space != NULL && space > text ? (size_t)(space - text) : room;
}

void pen_caption(struct pen *pen, struct phrase words, struct rgba colour) {
    for (char *sign; (sign = strstr(words.text, "°")) != NULL;) { /* the font has only ASCII */
        words = phrase("%.*s deg%s", (int)(sign - words.text), words.text, sign + strlen("°"));
    }
    const float margin = 0.8F * pen->letter.y;
    const float room =
        glm_clamp(((float)pen->view->width - pen->panel.x) / pen->letter.x - 6, 8, CAPTION_LETTERS);
    for (const char *text = words.text; *text != '\0';) {
        const size_t length = first_line(text, (size_t)room);
        const struct phrase line = phrase("%.*s", (int)length, text);
        const float left = (float)pen->view->width - margin - tag_size(pen, line.text).x;
        draw_tag(pen, xy(left, margin + 1.8F * pen->letter.y * (float)pen->captions++), line.text,
                 colour);
        text += length + (text[length] == ' ');
    }
}

void pen_pointer(const struct pen *pen, vec2s pixel) {
    static const vec2s ends[] = {{{0, 10}}, {{9, 5}}, {{9, 16}}};
    for (uint32_t i = 0; i < 2 * COUNT(ends); i++) {
        const bool edge = i < COUNT(ends);
        const vec2s end = glms_vec2_scale(ends[i % COUNT(ends)], scaled(pen, 1));
        overlay_line(pen->flat, pixel, glms_vec2_add(pixel, end), scaled(pen, edge ? 5 : 2.5F),
                     edge ? paper : ink);
    }
}
