/* Distance along the centre path, the spin that it makes, and the wheel at a given distance. */
#include "length.h"

#include "../fixed/divide.h"

HOT int32_t trundle_could_be_on(const trundle_path *path, const trundle_wheel *wheel) {
    static int32_t (*const could_be_on[METERS])(const trundle_path *, const trundle_wheel *) = {
        [METER_PIECES] = trundle_could_be_on_pieces, [METER_CELLS] = trundle_could_be_on_cells};
    return could_be_on[solver_of(path)->meter](path, wheel);
}

HOT trundle_status trundle_path_length(const trundle_path *path, trundle_odometer *odometer,
                                       const trundle_wheel *wheel, trundle_q48 *length) {
    static trundle_status (*const measure[METERS])(const trundle_path *, trundle_odometer *,
                                                   const trundle_wheel *, int64_t *) = {
        [METER_PIECES] = trundle_measure_by_pieces, [METER_CELLS] = trundle_measure_by_cells};
    int64_t length_q32 = 0;
    RETURN_IF_FAILED(check_path(path, wheel == NULL ? NULL : length));
    RETURN_IF_FAILED(measure[solver_of(path)->meter](path, odometer, wheel, &length_q32));
    *length = (length_q32 + Q16_ONE / 2) >> 16;
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_path_rest_at_distance(const trundle_path *path,
                                                     trundle_odometer *odometer,
                                                     trundle_q48 distance, trundle_wheel *wheel) {
    struct search s;
    RETURN_IF_FAILED(check_path(path, wheel));
    RETURN_IF_FAILED(roll_to(&s, path, odometer, distance));
    trundle_round_wheel(&s, &s.start, wheel);
    return TRUNDLE_OK;
}

/* length / R, correctly rounded. */
HOT trundle_status trundle_path_spin(const trundle_path *path, trundle_q48 length,
                                     trundle_q48 *spin) {
    RETURN_IF_FAILED(check_path(path, spin));
    const uint32_t radius = (uint32_t)path->radius;
    if (radius == 0) {
        return TRUNDLE_NO_SPIN;
    }
    if (!distance_is_in_range(length)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    uint64_t size = (uint64_t)(length < 0 ? -length : length);
    size = trundle_divide_wide(size * Q16_ONE + radius / 2, radius);
    *spin = length < 0 ? -(int64_t)size : (int64_t)size;
    return TRUNDLE_OK;
}
