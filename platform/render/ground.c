#include "render/ground.h"

#include "render/meadow.h"

enum { PIECE_UNITS = 4 };

static int64_t power_of_two_from(float metres) {
    int64_t lsb = 64;
    while (to_metres(lsb) < metres) {
        lsb *= 2;
    }
    return lsb;
}

static void forget_pieces(struct ground *self) {
    for (uint32_t i = 0; i < GROUND_SLOTS; i++) {
        self->slots[i].built = false;
    }
}

bool ground_start(struct ground *self) {
    for (uint32_t i = 0; i < GROUND_SLOTS; i++) {
        self->slots[i].buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
    }
    self->grain = meadow_grain();
    self->meadow = meadow_texture();
    return self->meadow != 0;
}

void ground_set_scene(struct ground *self, const trundle_scene *scene,
                      const struct render_extent *car_size) {
    self->scene = scene;
    self->style.unit = power_of_two_from(0.7F * car_size->size);
    self->style.half_width = 2 * car_size->half_width;
    forget_pieces(self);
}

/* A flat view takes pieces to suit its width, so that zooming in brings out detail. */
static void choose_style(struct ground *self, const struct render_frame *frame) {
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

static const struct ground_piece *fetch_piece(struct ground *self, int64_t number,
                                              const struct render_frame *frame,
                                              struct mesh *scratch) {
    struct ground_piece *piece =
        &self->slots[(number % GROUND_SLOTS + GROUND_SLOTS) % GROUND_SLOTS];
    const int64_t x = number * self->style.length;
    if (!piece->built || piece->x != x) {
        struct outline line;
        outline_trace(&line, self->scene, x, self->style.length);
        land_build(scratch, &line, &self->style, frame);
        gpu_mesh_upload(&piece->buffers, scratch);
        *piece = (struct ground_piece){piece->buffers, true, line.x, line.y};
    }
    return piece;
}

static void set_uniforms(const struct ground *self, struct gpu *device, const struct lens *view,
                         const struct shadow *cast) {
    const struct land_style *style = &self->style;
    const mat4s to_clip = lens_to_clip(view);
    const float reach = to_metres(PIECES_EACH_WAY * style->length);
    const float pixel_angle =
        2 * view->half_height / (float)view->height / glms_vec3_distance(view->eye, view->target);
    gpu_use(device, PROGRAM_GROUND);
    gpu_set_matrices(device, U_TO_CLIP, &to_clip, 1);
    gpu_set_matrices(device, U_TO_SHADOW, &cast->to_clip, 1);
    gpu_set_vec4(device, U_SCALE, 1 / to_metres(MEADOW_LENGTH * style->unit), 1 / style->half_width,
                 view->flat ? 0 : 1 / reach, 2.5F * pixel_angle / style->half_width);
    if (!view->flat) {
        gpu_set_vec4(device, U_UNDER, cast->middle_x, 1 / cast->half_length, 1 / cast->half_width,
                     0);
    }
    gpu_set_vec3(device, U_SUN, view->flat ? xyz(0.4F, 0.45F, 0.75F) : sun_direction);
    gpu_set_colour(device, U_HAZE, colour_with_alpha(colour_haze, view->flat ? 0 : 245));
    gpu_set_texture(device, U_MEADOW, self->meadow);
    gpu_set_texture(device, U_GRAIN, self->grain);
    gpu_set_texture(device, U_SHADOW, cast->soft.texture);
}

void ground_draw(struct ground *self, struct gpu *device, const struct render_frame *frame,
                 const struct shadow *cast, struct mesh *scratch) {
    const struct lens *view = &frame->view;
    choose_style(self, frame);
    set_uniforms(self, device, view, cast);
    const int64_t middle_x = view->anchor.x + (view->flat ? to_lsb(view->target.x) : 0);
    const int64_t middle = (int64_t)floor((double)middle_x / (double)self->style.length);
    /* The nearest first, so that what they hide is never shaded. */
    for (int32_t i = 0; i <= 2 * PIECES_EACH_WAY; i++) {
        const int32_t offset = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        const struct ground_piece *piece = fetch_piece(self, middle + offset, frame, scratch);
        gpu_set_vec4(device, U_PIECE, to_metres(piece->x - view->anchor.x),
                     to_metres(piece->y - view->anchor.y), land_within_tile(&self->style, piece->x),
                     land_within_tile(&self->style, piece->y));
        gpu_draw(device, &piece->buffers);
    }
}
