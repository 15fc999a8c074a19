/* A cursor's index is that of the height ahead. */
#include "strip.h"

#include "../fixed/divide.h"
#include "../fixed/multiply.h"
#include "heights.h"

COMPACT trundle_status trundle_strip_prepare(trundle_prepared_ground *ground) {
    const trundle_strip *strip = ground->given.strip;
    const uint32_t count = ground->given.count;
    if (strip == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (count < 2 || count > TRUNDLE_MAX_POINTS || strip->spacing < TRUNDLE_MIN_STRIP_SPACING ||
        strip->spacing > TRUNDLE_MAX_STRIP_SPACING ||
        trundle_product((int32_t)count, strip->spacing) > TRUNDLE_MAX_STRIP_EXTENT) {
        return TRUNDLE_BAD_HEIGHTS;
    }
    ground->margin = 2 * strip->spacing;
    ground->period = strip->loops ? (q16)count * strip->spacing : 0;
    ground->feature_size = 8 * strip->spacing;
    return trundle_check_heights(&strip->heights);
}

ALWAYS_INLINE q16 height_of_node(const trundle_strip *strip, uint32_t index) {
    q16 height = height_of_value(&strip->heights, stored_value(&strip->heights, index));
    return clamp(height, -TRUNDLE_MAX_STRIP_EXTENT, TRUNDLE_MAX_STRIP_EXTENT);
}

HOT void trundle_strip_next(const trundle_prepared_ground *ground, struct line_cursor *line) {
    const trundle_strip *strip = ground->given.strip;
    line->behind.x = line->ahead.x;
    line->behind.y = line->ahead.y;
    if (++line->index == ground->given.count) {
        if (!strip->loops) {
            line->ahead.x = Q16_MAX;
            return;
        }
        line->index = 0;
    }
    line->ahead.x += strip->spacing;
    line->ahead.y = height_of_node(strip, line->index);
}

HOT void trundle_strip_pass(const trundle_prepared_ground *ground, struct line_cursor *line, q16 x,
                            struct point_query *query) {
    do {
        if (line->ahead.y > query->floor) {
            query->visit(query, line->ahead.x, line->ahead.y);
        }
        trundle_strip_next(ground, line);
    } while (line->ahead.x < x);
}

/* floor(value / divisor), by long division of only as many bits as the quotient has. */
HOT static uint32_t quotient(uint32_t value, uint32_t divisor) {
    return value < divisor ? 0 : trundle_scaled_quotient(value, divisor, 0);
}

HOT void trundle_strip_seek(const trundle_prepared_ground *ground, q16 x,
                            struct line_cursor *line) {
    const trundle_strip *strip = ground->given.strip;
    q16 lap_start = 0;
    if (strip->loops) {
        const uint32_t period = (uint32_t)ground->period;
        uint32_t laps =
            x >= 0 ? quotient((uint32_t)x, period) : 0U - quotient(magnitude(x + 1), period) - 1;
        lap_start = (q16)(laps * period);
    } else if (x < 0) {
        line->index = 0;
        line->behind.x = Q16_MIN;
        line->ahead.x = 0;
        line->ahead.y = line->behind.y = height_of_node(strip, 0);
        return;
    }
    uint32_t index = quotient((uint32_t)wrapping_sub(x, lap_start), (uint32_t)strip->spacing);
    line->index = index < ground->given.count ? index : ground->given.count - 1;
    line->ahead.x = wrapping_add(lap_start, (q16)line->index * strip->spacing);
    line->ahead.y = height_of_node(strip, line->index);
    trundle_strip_next(ground, line);
}
