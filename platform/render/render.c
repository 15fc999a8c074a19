/* The order in which a frame is drawn.
 *
 * In software, one look at a texture costs twice as much as all else that a pixel needs. So the
 * ground has none, and the shadow is a second pass over only the pixels that it may fall on. */
#include "render/private.h"
#include "shaders.inc"

#include <stdlib.h>

/* Buffers take turns, so that filling one never waits for a frame that is still being drawn. */
enum { MARKING_BUFFERS = 2 };

enum { MOST_SMOOTHED_PIXELS = 2560 * 1440 };

struct renderer {
    struct gpu *device;
    GLuint unlit, painted, glassy, shade, copy;
    struct mesh scratch;
    struct sky backdrop;
    struct parts parts, plain_parts;
    struct cast_shadow cast;
    struct gpu_mesh square;
    GLuint inset;
    struct gpu_target resized; /* for a frame that is not drawn at the screen's own size */
    struct gpu_mesh markings[MARKING_BUFFERS];
    uint32_t turn;
};

struct renderer *render_create(struct gpu *device) {
    struct renderer *self = calloc(1, sizeof *self);
    if (self == NULL) {
        gpu_fail(device, "out of memory");
        return NULL;
    }
    self->device = device;
    self->unlit = gpu_program_create(device, plain_vert, "", plain_frag);
    self->painted = gpu_program_create(device, parts_vert, "", parts_frag);
    self->glassy = gpu_program_create(device, parts_vert, "", ghost_frag);
    self->shade = gpu_program_create(device, shade_vert, "", shade_frag);
    self->copy = gpu_program_create(device, square_vert, "", copy_frag);
    for (uint32_t i = 0; i < MARKING_BUFFERS; i++) {
        self->markings[i] = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
    }
    self->parts.buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
    self->plain_parts.buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
    self->resized.has_depth = true;
    mesh_clear(&self->scratch);
    mesh_quad(&self->scratch, xyz(-1, -1, 0), xyz(1, -1, 0), xyz(-1, 1, 0), xyz(1, 1, 0));
    self->square = gpu_mesh_from(&self->scratch);
    shadow_start(&self->cast, device);
    sky_start(&self->backdrop, &self->scratch);
    glDepthFunc(GL_LEQUAL);
    if (!gpu_is_sound(device)) {
        free(self);
        return NULL;
    }
    return self;
}

void render_set_parts(struct renderer *self, const struct mesh *shapes) {
    parts_load(shapes->plain ? &self->plain_parts : &self->parts, shapes);
}

void render_set_inset(struct renderer *self, const struct rgba pixels[INSET_SIDE * INSET_SIDE]) {
    self->inset = gpu_texture_create(GL_RGBA, INSET_SIDE, INSET_SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, INSET_SIDE, INSET_SIDE, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
}

void ground_start(struct drawn_ground *ground, struct gpu *device, const char *vertex,
                  const char *fragment) {
    ground->grainy = gpu_program_create(device, vertex, grain_frag, fragment);
    ground->plain = gpu_program_create(device, vertex, no_grain_frag, fragment);
}

void piece_upload(struct ground_piece *piece, const struct mesh *shape, uint32_t shaded_count) {
    piece->shaded_count = shaded_count;
    piece->bounds = no_bounds;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        piece->bounds = bounds_with(piece->bounds, shape->vertices[i].position);
    }
    gpu_mesh_upload(&piece->buffers, shape);
}

static struct bounds placed_bounds(const struct ground_piece *piece) {
    return (struct bounds){glms_vec3_add(piece->origin, piece->bounds.low),
                           glms_vec3_add(piece->origin, piece->bounds.high)};
}

static bool is_in_sight(const struct ground_piece *piece, vec4 planes[6]) {
    const struct bounds box = placed_bounds(piece);
    vec3 corners[] = {{box.low.x, box.low.y, box.low.z}, {box.high.x, box.high.y, box.high.z}};
    return piece->buffers.index_count > 0 && glm_aabb_frustum(corners, planes);
}

static void blend_by_alpha(void) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

static void draw_ground(struct renderer *self, const struct render_frame *frame) {
    struct drawn_ground *ground = frame->ground;
    mat4s to_clip = lens_to_clip(&frame->view);
    vec4 planes[6];
    glm_frustum_planes(to_clip.raw, planes);
    gpu_use(self->device, is_plain(frame) ? ground->plain : ground->grainy);
    gpu_set_matrix(self->device, "u_to_clip", to_clip);
    gpu_set_colour(self->device, "u_haze", colour_haze);
    ground->piece_count = 0;
    ground->lay_out(ground, self->device, frame, &self->scratch);
    for (uint32_t i = 0; i < ground->piece_count; i++) {
        const struct ground_piece *piece = ground->pieces[i];
        if (is_in_sight(piece, planes)) {
            (piece->fades ? glEnable : glDisable)(GL_BLEND);
            gpu_set_vec3(self->device, "u_origin", piece->origin);
            gpu_set_vec3(self->device, "u_phase", piece->phase);
            gpu_draw(self->device, &piece->buffers);
        }
    }
    glEnable(GL_BLEND);
}

/* Keeps drawing to a rectangle, given in pixels from the top left. */
static void cut_out(const struct lens *view, vec2s low, vec2s high) {
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)low.x, view->height - (GLint)high.y, (GLsizei)fmaxf(high.x - low.x, 0),
              (GLsizei)fmaxf(high.y - low.y, 0));
}

/* The same for the pixels round these points, unless one is behind the eye. */
static void cut_down_to(const struct lens *view, const vec3s *points, uint32_t count) {
    const mat4s to_clip = lens_to_clip(view);
    const vec2s size = xy((float)view->width, (float)view->height);
    vec2s low = size;
    vec2s high = xy(0, 0);
    for (uint32_t i = 0; i < count; i++) {
        vec2s pixel;
        if (!lens_to_pixel(view, &to_clip, points[i], &pixel)) {
            return;
        }
        low = glms_vec2_maxv(glms_vec2_minv(low, pixel), xy(0, 0));
        high = glms_vec2_minv(glms_vec2_maxv(high, pixel), size);
    }
    cut_out(view, low, high);
}

static void shade_ground(struct renderer *self, const struct render_frame *frame) {
    const struct cast_shadow *cast = &self->cast;
    struct bounds shaded = no_bounds;
    for (uint32_t i = 0; i < COUNT(cast->corners); i++) {
        shaded = bounds_with(shaded, cast->corners[i]);
    }
    cut_down_to(&frame->view, cast->corners, COUNT(cast->corners));
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    gpu_use(self->device, self->shade);
    gpu_set_matrix(self->device, "u_to_clip", lens_to_clip(&frame->view));
    gpu_set_matrix(self->device, "u_to_shadow", cast->to_texture);
    gpu_set_matrix(self->device, "u_to_under", cast->to_under);
    gpu_set_vec3(self->device, "u_sun", sun_direction);
    gpu_set_texture(self->device, "u_shadow", cast->soft.texture);
    for (uint32_t i = 0; i < frame->ground->piece_count; i++) {
        const struct ground_piece *piece = frame->ground->pieces[i];
        if (piece->shaded_count > 0 && bounds_meet(placed_bounds(piece), shaded)) {
            gpu_set_vec3(self->device, "u_origin", piece->origin);
            gpu_draw_first(self->device, &piece->buffers, piece->shaded_count);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    blend_by_alpha();
}

/* The tint's alpha is its strength. */
static void draw_parts(struct renderer *self, GLuint program, const struct render_frame *frame,
                       const struct placed_parts *placed, struct rgba tint) {
    gpu_use(self->device, program);
    gpu_set_vec3(self->device, "u_eye", frame->view.eye);
    gpu_set_vec3(self->device, "u_sun", sun_direction);
    gpu_set_colour(self->device, "u_tint", tint);
    glEnable(GL_CULL_FACE);
    parts_draw(is_plain(frame) ? &self->plain_parts : &self->parts, self->device, placed,
               lens_to_clip(&frame->view));
    glDisable(GL_CULL_FACE);
}

static void draw_markings(struct renderer *self, const struct render_frame *frame) {
    self->turn = (self->turn + 1) % MARKING_BUFFERS;
    gpu_mesh_upload(&self->markings[self->turn], frame->markings);
    gpu_use(self->device, self->unlit);
    gpu_set_matrix(self->device, "u_to_clip", lens_to_clip(&frame->view));
    gpu_draw(self->device, &self->markings[self->turn]);
}

/* Nothing is nearer than what is hidden, so nothing there is shaded. */
static void clear(const struct render_frame *frame) {
    glClearColor((float)colour_haze.r / 255, (float)colour_haze.g / 255, (float)colour_haze.b / 255,
                 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    cut_out(&frame->view, frame->hidden[0], frame->hidden[1]);
    glClearDepthf(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glClearDepthf(1);
    glDisable(GL_SCISSOR_TEST);
}

/* The parts come before the ground, so that what they hide is never shaded. */
static void draw_scene(struct renderer *self, const struct render_frame *frame) {
    clear(frame);
    blend_by_alpha();
    gpu_use(self->device, self->unlit);
    sky_draw(&self->backdrop, self->device, frame);

    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    draw_parts(self, self->painted, frame, &frame->parts,
               (struct rgba){240, 244, 248, frame->diagram ? 165 : 0});

    if (!frame->view.flat) {
        glEnable(GL_CULL_FACE);
    }
    draw_ground(self, frame);
    glDepthMask(GL_FALSE);
    if (!frame->view.flat) {
        shade_ground(self, frame);
    }
    glDisable(GL_CULL_FACE);
    if (frame->markings != NULL && frame->markings->index_count > 0) {
        draw_markings(self, frame);
    }
    glDepthMask(GL_TRUE);

    glDisable(GL_DEPTH_TEST);
    if (frame->ghost.count > 0) {
        draw_parts(self, self->glassy, frame, &frame->ghost,
                   colour_with_alpha(colour_ghost, frame->diagram ? 28 : 55));
    }
}

bool render_can_smooth(int32_t width, int32_t height) {
    return width * height <= MOST_SMOOTHED_PIXELS && 2 * width <= gpu_largest_side() &&
           2 * height <= gpu_largest_side();
}

static float scale_of(const struct render_frame *frame) {
    static const float scales[QUALITY_LEVELS] = {2, 1, 1, 0.5F, 0.25F};
    const bool too_large =
        frame->quality == QUALITY_BEST && !render_can_smooth(frame->view.width, frame->view.height);
    return too_large ? 1 : scales[frame->quality];
}

/* Over the whole viewport. */
static void copy(struct renderer *self, GLuint texture, GLint filter) {
    glDisable(GL_BLEND);
    gpu_use(self->device, self->copy);
    gpu_set_texture(self->device, "u_picture", texture);
    gpu_set_filter(filter);
    gpu_draw(self->device, &self->square);
    glEnable(GL_BLEND);
}

static void draw_resized(struct renderer *self, struct render_frame frame, float scale) {
    frame.view.width = (int32_t)ceilf(scale * (float)frame.view.width);
    frame.view.height = (int32_t)ceilf(scale * (float)frame.view.height);
    frame.hidden[0] = glms_vec2_adds(glms_vec2_scale(frame.hidden[0], scale), 1);
    frame.hidden[1] = glms_vec2_subs(glms_vec2_scale(frame.hidden[1], scale), 1);
    gpu_target_fit(self->device, &self->resized, frame.view.width, frame.view.height);
    gpu_draw_into(&self->resized);
    draw_scene(self, &frame);
}

void render_draw(struct renderer *self, const struct render_frame *frame) {
    const struct gpu_target screen = {.width = frame->view.width, .height = frame->view.height};
    const vec2s inset = glms_vec2_sub(frame->inset[1], frame->inset[0]);
    const float scale = scale_of(frame);
    glDisable(GL_BLEND);
    if (!frame->view.flat) {
        shadow_cast(&self->cast, self->device, &self->plain_parts, &frame->parts, &self->square);
    }
    if (scale == 1) {
        gpu_draw_into(&screen);
        draw_scene(self, frame);
    } else {
        draw_resized(self, *frame, scale);
        gpu_draw_into(&screen);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        /* In software, to interpolate a small picture costs more than to draw it full size. */
        copy(self, self->resized.texture, scale > 1 ? GL_LINEAR : GL_NEAREST);
    }
    if (inset.x > 0) {
        glViewport((GLint)frame->inset[0].x, screen.height - (GLint)frame->inset[1].y,
                   (GLsizei)inset.x, (GLsizei)inset.y);
        copy(self, self->inset, GL_LINEAR);
        gpu_draw_into(&screen);
    }
}
