/* A libFuzzer target for the profile and vehicle readers. The first byte picks the reader and its
 * options. Whatever a reader accepts must be fit to hand to the core. */
#include "common/profile_file.h"
#include "common/vehicle.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static void try_profile(struct text_file *file, uint8_t choice) {
    static const char *const columns[] = {NULL, NULL, "2,1", "x,y,3"};
    const struct profile_format format = {
        .columns = columns[choice >> 1 & 3],
        .skip_missing = choice & 8,
        .decimal_mark = choice & 16 ? MARK_COMMA : MARK_AUTO,
        .first_row = choice & 32 ? 2 : 0,
    };
    struct section section = {.window_from = {choice & 64, {100, 0}},
                              .window_to = {choice & 128, {300, 0}}};
    if (profile_read(file, &format, &section)) {
        require(section.count >= 2);
        trundle_q48 span = section.points[section.count - 1].x - section.points[0].x;
        require(span > 0 && span <= (trundle_q48)SECTION_MAX_SPAN * Q16_ONE);
        for (size_t i = 1; i < section.count; i++) {
            require(section.points[i - 1].x <= section.points[i].x);
        }
    }
    section_free(&section);
}

static void try_vehicle(struct text_file *file) {
    struct vehicle vehicle = {.name = ""};
    if (!vehicle_read(file, &vehicle)) {
        return;
    }
    trundle_vehicle rounded = vehicle_rounded(&vehicle);
    require(rounded.radius >= 0 && rounded.radius <= TRUNDLE_MAX_RADIUS);
    require(rounded.underside_count != 1);
    for (uint32_t i = 1; i < rounded.underside_count; i++) {
        require(rounded.underside[i - 1].x <= rounded.underside[i].x);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return 0;
    }
    struct text_file *file = text_file_from_memory("input", bytes + 1, size - 1);
    if (bytes[0] & 1) {
        try_vehicle(file);
    } else {
        try_profile(file, bytes[0]);
    }
    text_file_close(file);
    return 0;
}
