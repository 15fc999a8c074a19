/* A libFuzzer target for the profile and vehicle readers. The first two bytes pick the reader and
 * its options. What a reader accepts must be fit for the core, and a refusal must say why. */
#include "lib/read/format.h"
#include "lib/read/profile.h"
#include "lib/site/rig.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static bool try_profile(struct source *source, const uint8_t *choice,
                        struct diagnostics *diagnostics) {
    static const char *const columns[] = {NULL, NULL, "2,1", "x,y,3"};
    const struct read_options options = {
        .columns = columns[choice[0] >> 1 & 3],
        .skip_missing = choice[0] & 8,
        .decimal_mark = choice[0] & 16 ? MARK_COMMA : MARK_AUTO,
        .first_row = choice[0] & 32 ? 2 : 0,
        .as = (choice[1] & 7) <= AS_RISES ? choice[1] & 7 : AS_AUTO,
        .units = {choice[1] & 8 ? unit_named("usft") : NULL, choice[1] & 8 ? unit_inch : NULL},
    };
    struct profile profile = {.window_from = {.given = choice[0] & 64, .metres = {100, 0}},
                              .window_to = {.given = choice[0] & 128, .metres = {300, 0}}};
    bool read = profile_read(source, &options, &profile, diagnostics);
    if (read) {
        require(profile.count >= 2);
        trundle_q48 span = profile.points[profile.count - 1].x - profile.points[0].x;
        require(span > 0 && span <= (trundle_q48)PROFILE_MAX_SPAN * Q16_ONE);
        for (size_t i = 1; i < profile.count; i++) {
            require(profile.points[i - 1].x <= profile.points[i].x);
        }
    }
    profile_free(&profile);
    return read;
}

static bool try_vehicle(struct source *source, struct diagnostics *diagnostics) {
    static struct vehicle body;
    if (!body_load(&body, source, diagnostics)) {
        return false;
    }
    trundle_vehicle rounded = vehicle_rounded(&body);
    require(rounded.radius >= 0 && rounded.radius <= TRUNDLE_MAX_RADIUS);
    require(rounded.underside_count != 1);
    for (uint32_t i = 0; i < rounded.underside_count; i++) {
        require(rounded.underside[i].y >= 0 && rounded.underside[i].y <= TRUNDLE_MAX_BODY_EXTENT);
        require(i == 0 || rounded.underside[i - 1].x <= rounded.underside[i].x);
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2) {
        return 0;
    }
    struct diagnostics diagnostics = {.note_count = 0};
    struct source source = source_from_memory("input", bytes + 2, size - 2);
    bool read = bytes[0] & 1 ? try_vehicle(&source, &diagnostics)
                             : try_profile(&source, bytes, &diagnostics);
    require(read == !*diagnostics.error);
    return 0;
}
