/* False position, the Illinois way: aim where the straight line through the bracket's ends meets
 * the goal, and halve the miss of an end that is left in place twice. That takes about 5 rounds. If
 * it is slow, halving takes over, which reaches the last bit of any bracket within MOST_ROUNDS. */
#include "path.h"

#define AIMED_ROUNDS 12
#define MOST_ROUNDS 96

COMPACT uint32_t trundle_close_in(const trundle_scene *scene, const goal *aim, bracket *ends,
                                  spot *found) {
    /* Halved, so that their difference cannot overflow. */
    int64_t misses[2];
    misses[0] = aim->miss(scene, aim, &ends->low) >> 1;
    misses[1] = aim->miss(scene, aim, &ends->high) >> 1;
    int32_t moved_last = -1;
    for (uint32_t round = 1;; round++) {
        int32_t fraction = FINE_ONE / 2;
        if (round <= AIMED_ROUNDS) {
            fraction = clamp(trundle_ratio(misses[0], misses[0] - misses[1]), 0, FINE_ONE - 1);
        }
        trundle_between(scene, ends, fraction, found);
        int64_t miss = aim->miss(scene, aim, found);
        if (wide_magnitude(miss) <= aim->tolerance || round == MOST_ROUNDS) {
            return round;
        }
        int32_t moved = miss >= 0;
        trundle_copy_spot(moved ? &ends->high : &ends->low, found);
        misses[moved] = miss >> 1;
        if (moved == moved_last) {
            misses[!moved] >>= 1;
        }
        moved_last = moved;
    }
}

static int64_t miss_wheelbase(const trundle_scene *scene, const goal *self, const spot *trial) {
    return trundle_excess(scene, self->rear, trial->x, trial->y);
}

COMPACT uint32_t trundle_close_in_on_front(const trundle_scene *scene, const spot *rear,
                                           bracket *ends, spot *front) {
    goal aim;
    aim.miss = miss_wheelbase;
    aim.rear = rear;
    aim.tolerance = (int64_t)scene->vehicle.wheelbase * 512; /* 2 L / 16 LSB, in Q44 */
    return trundle_close_in(scene, &aim, ends, front);
}
