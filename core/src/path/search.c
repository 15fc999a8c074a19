/* Between a search's local lengths and the world's. */
#include "search.h"

HOT trundle_status trundle_set_origin_height(struct search *s, q16 y) {
    s->origin.y = y;
    s->zero_height = trundle_to_local(0, y);
    return magnitude(y) > Q16_MAX - LOCAL_LIMIT ? TRUNDLE_OUT_OF_SPAN : TRUNDLE_OK;
}

HOT trundle_status trundle_move_origin_to_start(struct search *s) {
    const q16 run = rescale(s->start.x, LOCAL_Q, 16);
    const q16 rise = rescale(s->start.y, LOCAL_Q, 16);
    s->start.x -= local_length(run);
    s->start.y -= local_length(rise);
    s->origin.x += run;
    return trundle_set_origin_height(s, q16_add(s->origin.y, rise));
}

HOT void trundle_set_length(trundle_link *link, local length) {
    TRUNDLE_ASSERT(length > 0 && length < ONE(30));
    link->length = length;
    for (link->shift = 0; length < ONE(29 - 3); length <<= 4) {
        link->shift += 4;
    }
    for (; length < ONE(29); length *= 2) {
        link->shift++;
    }
    link->length_squared = square_q30(length);
}

HOT void trundle_round_wheel(const struct search *s, const struct local_wheel *from,
                             trundle_wheel *wheel) {
    /* As from_local, with the half that rounds added once for centre and contact. */
    const local x = from->x + LOCAL_LSB / 2;
    const local y = from->y + LOCAL_LSB / 2;
    const q16 origin_x = s->origin.x;
    const q16 origin_y = s->origin.y;
    wheel->centre.x = origin_x + rescale(x, LOCAL_Q, 16);
    wheel->centre.y = origin_y + rescale(y, LOCAL_Q, 16);
    wheel->contact.x = origin_x + rescale(x + from->spoke_x, LOCAL_Q, 16);
    wheel->contact.y = origin_y + rescale(y + from->spoke_y, LOCAL_Q, 16);
    wheel->on_wall = from->on_wall;
    wheel->piece = from->piece;
    wheel->is_front = 0;
}

HOT void trundle_unround_wheel(const struct search *s, const trundle_wheel *from,
                               struct local_wheel *wheel) {
    wheel->x = trundle_to_local(from->centre.x, s->origin.x);
    wheel->y = trundle_to_local(from->centre.y, s->origin.y);
    wheel->spoke_x = trundle_to_local(from->contact.x, from->centre.x);
    wheel->spoke_y = trundle_to_local(from->contact.y, from->centre.y);
    wheel->piece = from->piece;
    wheel->on_wall = from->on_wall;
}

HOT void trundle_copy_wheel(struct local_wheel *to, const struct local_wheel *from) {
    to->x = from->x;
    to->y = from->y;
    to->spoke_x = from->spoke_x;
    to->spoke_y = from->spoke_y;
    to->piece = from->piece;
    to->on_wall = from->on_wall;
}
