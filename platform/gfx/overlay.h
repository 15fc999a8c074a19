/* Flat shapes and text over a frame, in pixels from the top left. They are drawn in the order
 * given, in one call, and then forgotten. */
#ifndef GFX_OVERLAY_H
#define GFX_OVERLAY_H

#include "gfx/gpu.h"

struct overlay;

/* NULL on failure, with the reason in the device. Free it with free(). */
struct overlay *overlay_create(struct gpu *device);

/* Letters are redrawn when this changes. Returns the size of one, as all are the same. */
vec2s overlay_set_text_height(struct overlay *self, float pixels);

void overlay_text(struct overlay *self, vec2s corner, const char *text, struct rgba colour);
void overlay_line(struct overlay *self, vec2s from, vec2s to, float width, struct rgba colour);
void overlay_disc(struct overlay *self, vec2s middle, float radius, struct rgba colour);
void overlay_box(struct overlay *self, vec2s corner, vec2s size, float radius, struct rgba colour);

/* Over a picture of this size, with blending on. */
void overlay_draw(struct overlay *self, struct gpu *device, int32_t width, int32_t height);

#endif
