#include "lib/read/no_data.h"

#include "lib/base/array.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

bool is_no_data_code(double level) {
    static const double codes[] = {-999,   -999.25, -999.9, -999.99, -9999, -9999.9, -9999.99,
                                   -32767, -32768,  -99999, -999999, 9999,  32767,   99999};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (fabs(level - codes[i]) < 1e-6) {
            return true;
        }
    }
    return false;
}

bool looks_like_no_data_code(double level) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.10g", fabs(level));
    const char same[] = {digits[0], '.', '\0'};
    bool repeats = !digits[strspn(digits, same)] && (level <= -99 || level >= 999);
    bool is_power = digits[0] == '1' && !digits[1 + strspn(digits + 1, "0")];
    return (repeats && digits[0] >= '7') || (is_power && (level <= -1000 || level >= 1e4)) ||
           level == UINT16_MAX || fabs(level) == INT32_MAX || level == INT32_MIN;
}
