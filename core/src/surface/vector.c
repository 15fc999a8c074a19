#include "vector.h"

void trundle_advance(struct xyz *result, const struct xyz *from, int32_t length,
                     const trundle_direction *direction) {
    result->x = from->x + scale_q30(length, direction->x);
    result->y = from->y + scale_q30(length, direction->y);
    result->z = from->z + scale_q30(length, direction->z);
}

static void turn_part(int32_t *first, int32_t *second, const struct direction *angle) {
    int32_t turned = trundle_mix_q30(*first, angle->cosine, *second, angle->sine);
    *second = trundle_mix_q30(*second, angle->cosine, *first, -angle->sine);
    *first = turned;
}

void trundle_turn(trundle_direction *first, trundle_direction *second,
                  const struct direction *angle) {
    turn_part(&first->x, &second->x, angle);
    turn_part(&first->y, &second->y, angle);
    turn_part(&first->z, &second->z, angle);
}
