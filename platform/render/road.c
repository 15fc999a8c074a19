/* The road is streamed through a ring of buffers. A piece is built as it comes into reach, and
 * overwrites one that has dropped out. In perspective, a second ring has the nearest pieces in more
 * detail, and those that it leaves behind are still in the first. */
#include "render/private.h"
#include "shaders.inc"

#include <stdlib.h>

/* One slot is spare, so that the piece overwritten is not one that is still being drawn. */
enum { PIECE_UNITS = 4, PIECES_EACH_WAY = 6, ROAD_SLOTS = 2 * PIECES_EACH_WAY + 2 };

/* Pieces this far from the middle one have less detail. */
enum { DISTANT = 2, NEAR_SLOTS = 2 * DISTANT };

struct road_piece {
    struct ground_piece drawn;
    bool built;
    int64_t x, y; /* LSB: its origin */
};

struct road {
    struct drawn_ground base;
    struct land_style style;
    struct road_piece slots[ROAD_SLOTS + NEAR_SLOTS];
};

static int64_t power_of_two_from(float metres) {
    int64_t lsb = 64;
    while (to_metres(lsb) < metres) {
        lsb *= 2;
    }
    return lsb;
}

static void forget_pieces(struct road *self) {
    for (uint32_t i = 0; i < COUNT(self->slots); i++) {
        self->slots[i].built = false;
    }
}

/* A flat view takes pieces to suit its width, so that zooming in brings out detail. */
static void choose_style(struct road *self, const struct render_frame *frame) {
    struct land_style *style = &self->style;
    const bool cut = frame->view.flat;
    const int64_t usual = PIECE_UNITS * style->unit;
    const int64_t length = cut ? power_of_two_from(lens_half_width(&frame->view) / 3) : usual;
    const bool trees = !cut || (!frame->diagram && length <= MEADOW_LENGTH * style->unit);
    if (cut != style->cut || length != style->length || trees != style->trees ||
        frame->diagram != style->pale || is_plain(frame) != style->plain) {
        style->plain = is_plain(frame);
        style->pale = frame->diagram;
        style->cut = cut;
        style->length = length;
        style->trees = trees;
        forget_pieces(self);
    }
}

static struct road_piece *fetch_piece(struct road *self, int64_t number, bool near,
                                      struct mesh *scratch) {
    const struct land_style *style = &self->style;
    const bool distant = !near && !style->cut;
    const int64_t count = near ? NEAR_SLOTS : ROAD_SLOTS;
    struct road_piece *piece =
        &self->slots[(near ? ROAD_SLOTS : 0) + (number % count + count) % count];
    const int64_t x = number * style->length;
    if (!piece->built || piece->x != x) {
        const uint32_t thinning = style->cut ? 1 : (distant ? 6U : 2U) * (style->plain ? 2U : 1U);
        struct outline line;
        outline_trace(&line, &style->plan.ground, x, style->length, OUTLINE_COLUMNS / thinning);
        piece_upload(&piece->drawn, scratch, land_build(scratch, &line, style, distant));
        *piece = (struct road_piece){piece->drawn, true, line.x, line.y};
        piece->drawn.fades = distant; /* the others end at the horizon, against haze */
    }
    return piece;
}

static void set_uniforms(const struct land_style *style, struct gpu *device,
                         const struct lens *view) {
    const float reach = to_metres(PIECES_EACH_WAY * style->length);
    const float half_width = style->plan.half_width;
    gpu_set_vec4(device, "u_scale", 1 / to_metres(MEADOW_LENGTH * style->unit), 1 / half_width,
                 view->flat ? 0 : 1 / reach, 2.5F * lens_pixel_angle(view) / half_width);
    gpu_set_vec3(device, "u_sun", view->flat ? xyz(0.4F, 0.45F, 0.75F) : sun_direction);
}

static void road_lay_out(struct drawn_ground *ground, struct gpu *device,
                         const struct render_frame *frame, struct mesh *scratch) {
    struct road *self = (struct road *)ground;
    const struct land_style *style = &self->style;
    const struct lens *view = &frame->view;
    choose_style(self, frame);
    set_uniforms(style, device, view);
    const int64_t middle_x = view->anchor.x + (view->flat ? to_lsb(view->target.x) : 0);
    const int64_t middle = (int64_t)floor((double)middle_x / (double)style->length);
    for (int32_t i = 0; i <= 2 * PIECES_EACH_WAY; i++) {
        const int32_t offset = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        struct road_piece *piece = fetch_piece(self, middle + offset, false, scratch);
        if (!view->flat && abs(offset) < DISTANT) {
            piece = fetch_piece(self, middle + offset, true, scratch);
        }
        piece->drawn.origin =
            xyz(to_metres(piece->x - view->anchor.x), to_metres(piece->y - view->anchor.y), 0);
        piece->drawn.phase =
            xyz(land_within_tile(style, piece->x), land_within_tile(style, piece->y), 0);
        ground->pieces[ground->piece_count++] = &piece->drawn;
    }
}

struct drawn_ground *road_create(struct gpu *device) {
    struct road *self = calloc(1, sizeof *self);
    if (self == NULL) {
        gpu_fail(device, "out of memory");
        return NULL;
    }
    self->base.lay_out = road_lay_out;
    ground_start(&self->base, device, road_vert, road_frag);
    for (uint32_t i = 0; i < COUNT(self->slots); i++) {
        self->slots[i].drawn.buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
    }
    if (!gpu_is_sound(device)) {
        free(self);
        return NULL;
    }
    return &self->base;
}

void road_set(struct drawn_ground *ground, const struct road_plan *plan) {
    struct road *self = (struct road *)ground;
    self->style.plan = *plan;
    self->style.unit = power_of_two_from(0.7F * plan->scale);
    forget_pieces(self);
}
