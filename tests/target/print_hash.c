/* The self-test on a machine with a C library. It fails unless the suite is whole and passes. */
#include <inttypes.h>
#include <stdio.h>
#include <trundle/selftest.h>

int main(void) {
    trundle_selftest_report report;
    int32_t passed = trundle_selftest(&report);
    printf("hash %08" PRIX32 " small %08" PRIX32 " arithmetic %08" PRIX32 " results %" PRIu32
           " faults %" PRIu32 "\n",
           report.hash, report.small_hash, report.arithmetic_hash, report.results, report.faults);
    return passed && report.small_hash == TRUNDLE_SELFTEST_SMALL_HASH && report.results >= 100000
               ? 0
               : 1;
}
