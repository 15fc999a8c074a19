#include "render/lens.h"

vec3s lens_local(const struct lens *view, trundle_point3 point) {
    return xyz(to_metres((int64_t)point.x - view->anchor.x),
               to_metres((int64_t)point.y - view->anchor.y),
               to_metres((int64_t)point.z - view->anchor.z));
}

trundle_point3 lens_world(const struct lens *view, vec3s local) {
    return (trundle_point3){within_span(view->anchor.x + to_lsb(local.x)),
                            within_span(view->anchor.y + to_lsb(local.y)),
                            within_span(view->anchor.z + to_lsb(local.z))};
}

static vec3s rightward(const struct lens *view) {
    return glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(view->target, view->eye), xyz(0, 1, 0)));
}

vec3s lens_subject(const struct lens *view) {
    return along(view->target, rightward(view), view->covered * lens_half_width(view));
}

float lens_aspect(const struct lens *view) {
    return (float)view->width / (float)view->height;
}

float lens_half_width(const struct lens *view) {
    return view->half_height * lens_aspect(view);
}

float lens_pixel_angle(const struct lens *view) {
    return 2 * view->half_height / (float)view->height /
           glms_vec3_distance(view->eye, view->target);
}

mat4s lens_to_clip(const struct lens *view) {
    const float distance = glms_vec3_distance(view->eye, view->target);
    const float up = view->half_height;
    const float across = lens_half_width(view);
    const mat4s projection = view->flat
                                 ? glms_ortho(-across, across, -up, up, 0, 4 * distance)
                                 : glms_perspective(2 * atanf(up / distance), lens_aspect(view),
                                                    distance / 12, distance * 240);
    return glms_mat4_mul(projection, glms_lookat(view->eye, view->target, xyz(0, 1, 0)));
}

bool lens_to_pixel(const struct lens *view, const mat4s *to_clip, vec3s local, vec2s *pixel) {
    const vec4s clip = glms_mat4_mulv(*to_clip, glms_vec4(local, 1));
    if (clip.w <= 0) {
        return false;
    }
    *pixel = xy((1 + clip.x / clip.w) * (float)view->width / 2,
                (1 - clip.y / clip.w) * (float)view->height / 2);
    return true;
}

struct sight_line lens_sight(const struct lens *view, vec2s pixel) {
    const float distance = glms_vec3_distance(view->eye, view->target);
    const vec3s ahead = glms_vec3_divs(glms_vec3_sub(view->target, view->eye), distance);
    const vec3s right = rightward(view);
    const float metres_a_pixel = 2 * view->half_height / (float)view->height;
    const vec3s offset =
        along(glms_vec3_scale(right, (pixel.x - (float)view->width / 2) * metres_a_pixel),
              glms_vec3_cross(ahead, right), (pixel.y - (float)view->height / 2) * metres_a_pixel);
    return view->flat ? (struct sight_line){glms_vec3_add(view->eye, offset), ahead}
                      : (struct sight_line){view->eye, along(ahead, offset, 1 / distance)};
}
