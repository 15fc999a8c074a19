/* The road is streamed through a ring of buffers. A piece is built as it comes into reach, and
 * overwrites one that has dropped out. */
#include "render/road.h"

#include "render/meadow.h"
#include "shaders.inc"

#include <stdlib.h>

/* One slot is spare, so that the piece overwritten is not one that is still being drawn. */
enum { PIECE_UNITS = 4, PIECES_EACH_WAY = 6, ROAD_SLOTS = 2 * PIECES_EACH_WAY + 2 };

struct road_piece {
    struct gpu_mesh buffers;
    bool built;
    int64_t x, y; /* LSB: its origin */
};

struct road {
    struct drawn_ground base;
    GLuint program, meadow, grain;
    struct land_style style;
    struct road_piece slots[ROAD_SLOTS];
};

static int64_t power_of_two_from(float metres) {
    int64_t lsb = 64;
    while (to_metres(lsb) < metres) {
        lsb *= 2;
    }
    return lsb;
}

static void forget_pieces(struct road *self) {
    for (uint32_t i = 0; i < ROAD_SLOTS; i++) {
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
        frame->diagram != style->pale) {
        style->pale = frame->diagram;
        style->cut = cut;
        style->length = length;
        style->trees = trees;
        forget_pieces(self);
    }
}

static const struct road_piece *fetch_piece(struct road *self, int64_t number,
                                            struct mesh *scratch) {
    struct road_piece *piece = &self->slots[(number % ROAD_SLOTS + ROAD_SLOTS) % ROAD_SLOTS];
    const int64_t x = number * self->style.length;
    if (!piece->built || piece->x != x) {
        struct outline line;
        outline_trace(&line, &self->style.plan.ground, x, self->style.length);
        land_build(scratch, &line, &self->style);
        gpu_mesh_upload(&piece->buffers, scratch);
        *piece = (struct road_piece){piece->buffers, true, line.x, line.y};
    }
    return piece;
}

static void set_uniforms(const struct road *self, struct gpu *device, const struct lens *view,
                         const struct shade *shade) {
    const struct land_style *style = &self->style;
    const mat4s to_clip = lens_to_clip(view);
    const float reach = to_metres(PIECES_EACH_WAY * style->length);
    const float half_width = style->plan.half_width;
    gpu_use(device, self->program);
    gpu_set_matrices(device, "u_to_clip", &to_clip, 1);
    gpu_set_matrices(device, "u_to_shadow", &shade->to_texture, 1);
    gpu_set_matrices(device, "u_to_under", &shade->to_under, 1);
    gpu_set_vec4(device, "u_scale", 1 / to_metres(MEADOW_LENGTH * style->unit), 1 / half_width,
                 view->flat ? 0 : 1 / reach, 2.5F * lens_pixel_angle(view) / half_width);
    gpu_set_vec3(device, "u_sun", view->flat ? xyz(0.4F, 0.45F, 0.75F) : sun_direction);
    gpu_set_colour(device, "u_haze", colour_with_alpha(colour_haze, view->flat ? 0 : 245));
    gpu_set_texture(device, "u_meadow", 0, self->meadow);
    gpu_set_texture(device, "u_grain", 1, self->grain);
    gpu_set_texture(device, "u_shadow", 2, shade->texture);
}

static void road_draw(struct drawn_ground *ground, struct gpu *device,
                      const struct render_frame *frame, const struct shade *shade,
                      struct mesh *scratch) {
    struct road *self = (struct road *)ground;
    const struct lens *view = &frame->view;
    choose_style(self, frame);
    set_uniforms(self, device, view, shade);
    const int64_t middle_x = view->anchor.x + (view->flat ? to_lsb(view->target.x) : 0);
    const int64_t middle = (int64_t)floor((double)middle_x / (double)self->style.length);
    /* The nearest first, so that what they hide is never shaded. */
    for (int32_t i = 0; i <= 2 * PIECES_EACH_WAY; i++) {
        const int32_t offset = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        const struct road_piece *piece = fetch_piece(self, middle + offset, scratch);
        gpu_set_vec4(device, "u_piece", to_metres(piece->x - view->anchor.x),
                     to_metres(piece->y - view->anchor.y), land_within_tile(&self->style, piece->x),
                     land_within_tile(&self->style, piece->y));
        gpu_draw(device, &piece->buffers);
    }
}

struct drawn_ground *road_create(struct gpu *device) {
    struct road *self = calloc(1, sizeof *self);
    if (self == NULL || (self->meadow = meadow_texture()) == 0) {
        gpu_fail(device, "out of memory");
    } else {
        self->base.draw = road_draw;
        self->program = gpu_program_create(device, road_vert, road_frag);
        self->grain = meadow_grain();
        for (uint32_t i = 0; i < ROAD_SLOTS; i++) {
            self->slots[i].buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
        }
        if (gpu_is_sound(device)) {
            return &self->base;
        }
    }
    free(self);
    return NULL;
}

void road_set(struct drawn_ground *ground, const struct road_plan *plan) {
    struct road *self = (struct road *)ground;
    self->style.plan = *plan;
    self->style.unit = power_of_two_from(0.7F * plan->scale);
    forget_pieces(self);
}
