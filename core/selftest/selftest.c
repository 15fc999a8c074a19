#include "suite.h"

int32_t trundle_selftest(trundle_selftest_report *report) {
    tally own;
    tally *sum = report != NULL ? report : &own;
    sum->hash = 0;
    sum->results = 0;
    sum->faults = 0;

    trundle_selftest_arithmetic(sum);
    sum->arithmetic_hash = sum->hash;
    trundle_selftest_scenes(sum);
    trundle_selftest_line_trains(sum);
    trundle_selftest_surface_car(sum);
    sum->small_hash = sum->hash;
#if SIZE_MAX > 0xFFFF
    trundle_selftest_surface_train(sum);
    trundle_selftest_rovers(sum);
    return sum->hash == TRUNDLE_SELFTEST_HASH && sum->faults == 0;
#else
    return sum->hash == TRUNDLE_SELFTEST_SMALL_HASH && sum->faults == 0;
#endif
}
