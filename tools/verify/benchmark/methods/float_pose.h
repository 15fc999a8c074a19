/* What the methods in floating point share. */
#ifndef BENCHMARK_FLOAT_POSE_H
#define BENCHMARK_FLOAT_POSE_H

#include "verify/benchmark/trial.h"
#include "verify/textbook/textbook.h"

static inline void result_add_float(struct trial_result *result, float value) {
    result->values[result->count++] = (int64_t)(value * 0x1p32F);
}

static inline void result_add_float_pose(struct trial_result *result,
                                         const struct textbook_float_pose *pose) {
    const struct float_vector points[] = {pose->rear.centre, pose->front.centre, pose->rear.contact,
                                          pose->front.contact};
    for (int i = 0; i < 4; i++) {
        result_add_float(result, points[i].x);
        result_add_float(result, points[i].y);
    }
}

#endif
