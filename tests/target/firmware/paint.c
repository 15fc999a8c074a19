/* Measures the stack that calls really use, by painting it first. */
#include "mcu/board.h"

#include <trundle/trundle.h>

enum { PAINTED_WORDS = 768, POSITIONS = 40 };
#define PAINT 0xC5C5C5C5U

#ifdef __riscv
#define READ_STACK_POINTER "mv %0, sp"
#else
#define READ_STACK_POINTER "mov %0, sp"
#endif

/* Inlined, or their own frames would be in the way. */
static inline __attribute__((always_inline)) volatile uint32_t *paint(void) {
    volatile uint32_t *top;
    __asm__ volatile(READ_STACK_POINTER : "=r"(top));
    for (volatile uint32_t *word = top - PAINTED_WORDS; word < top; word++) {
        *word = PAINT;
    }
    return top;
}

static inline __attribute__((always_inline)) int32_t bytes_used(const volatile uint32_t *top) {
    const volatile uint32_t *word = top - PAINTED_WORDS;
    while (word < top && *word == PAINT) {
        word++;
    }
    return 4 * (int32_t)(top - word);
}

static void report(const char *function, int32_t bytes) {
    char text[Q16_TEXT_SIZE];
    q16_print(Q16_INT(bytes), text);
    board_write(function);
    board_write(text);
    board_write("\n");
}

#define MEASURE(function, ...)                                                                     \
    do {                                                                                           \
        volatile uint32_t *top = paint();                                                          \
        function(__VA_ARGS__);                                                                     \
        report(#function " ", bytes_used(top));                                                    \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define CM(centimetres) Q16_RATIO(centimetres, 100)

/* The first alone is gentle; with the second, the troughs are tighter than the wheel. */
static const trundle_wave waves[] = {{CM(50), Q16_ONE, 0}, {CM(10), Q16_INT(9), Q16_ONE}};
static const trundle_point kerbs[] = {{0, 0},           {CM(100), CM(10)}, {CM(100), CM(25)},
                                      {CM(300), CM(5)}, {CM(300), CM(90)}, {CM(500), 0}};
static const trundle_ground grounds[] = {
    {.kind = &trundle_waves_kind, .waves = waves, .count = 1},
    {.kind = &trundle_waves_kind, .waves = waves, .count = 2},
    {.kind = &trundle_profile_kind, .points = kerbs, .count = COUNT_OF(kerbs)}};

static const trundle_point underside[] = {{CM(-50), CM(40)}, {0, CM(20)}, {CM(250), CM(20)}};
static const trundle_vehicle car = {.radius = CM(40),
                                    .wheelbase = CM(200),
                                    .underside = underside,
                                    .underside_count = COUNT_OF(underside)};

static trundle_scene scene;
static trundle_piece pieces[TRUNDLE_PIECES_FOR(COUNT_OF(kerbs))];
static trundle_pose pose;
static trundle_gap gap;
static trundle_q48 distance;

static void measure_at(q16 x) {
    MEASURE(trundle_bisect_at_contact, &scene, x, NULL, &pose);
    MEASURE(trundle_bisect, &scene, x, NULL, &pose);
    MEASURE(trundle_place_at_contact, &scene, x, &pose);
    MEASURE(trundle_place, &scene, x, &pose);
    MEASURE(trundle_clearance, &scene, &pose, &gap);
    MEASURE(trundle_distance, &scene, NULL, &pose.rear, &distance);
    MEASURE(trundle_place_at_distance, &scene, NULL, distance, &pose);
    MEASURE(trundle_bisect_at_distance, &scene, NULL, distance, NULL, &pose);
}

int main(void) {
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        MEASURE(trundle_prepare, &scene, &grounds[i], &car, pieces, COUNT_OF(pieces));
        for (int32_t step = 0; step < POSITIONS; step++) {
            measure_at(CM(-150) + step * CM(17));
        }
    }
    return 0;
}
