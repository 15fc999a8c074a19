/* Draws frames with OpenGL ES 2.0, into the context that is current. It knows no window system and
 * no vehicle, and draws each part where it is told. Grounds are in road.h and terrain.h.
 *
 * Drawing makes no memory, buffer or program. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/frame.h"

struct renderer;

/* NULL on failure, with the reason in the device, which it borrows. Free it with free(). */
struct renderer *render_create(struct gpu *device);

/* Takes the shapes of all the parts, in one mesh whose vertices say which part each is on. */
void render_set_parts(struct renderer *self, const struct mesh *shapes);

void render_draw(struct renderer *self, const struct render_frame *frame);

#endif
