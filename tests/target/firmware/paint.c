/* Measures the stack that calls really use, by painting it first. It takes the self-test's scenes,
 * and stands in for the function that drives them. */
#include "mcu/board.h"
#include "selftest/suite.h"

enum { PAINTED_WORDS = 512, POSITIONS = 40 };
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

static trundle_scene again;
static trundle_piece pieces[TRUNDLE_PIECES_FOR(40)];
static trundle_pose pose;
static trundle_gap gap;
static trundle_q48 distance;

void trundle_selftest_drive(tally *sum, const trundle_scene *scene, q16 start, q16 span) {
    (void)sum;
    if (scene->ground.function != NULL) {
        return; /* the caller's own frames would be counted */
    }
    MEASURE(trundle_prepare, &again, &scene->ground, &scene->vehicle, pieces,
            sizeof pieces / sizeof pieces[0]);
    for (int32_t i = 0; i < POSITIONS; i++) {
        q16 x = start + span / POSITIONS * i;
        MEASURE(trundle_bisect_at_contact, scene, x, NULL, &pose);
        MEASURE(trundle_bisect, scene, x, NULL, &pose);
        MEASURE(trundle_place_at_contact, scene, x, &pose);
        MEASURE(trundle_place, scene, x, &pose);
        MEASURE(trundle_clearance, scene, &pose, &gap);
        if (x > Q16_INT(-20) && x < Q16_INT(20)) {
            MEASURE(trundle_distance, scene, NULL, &pose.rear, &distance);
            MEASURE(trundle_place_at_distance, scene, NULL, distance, &pose);
            MEASURE(trundle_bisect_at_distance, scene, NULL, distance, NULL, &pose);
        }
    }
}

int main(void) {
    static tally sum;
    trundle_selftest_scenes(&sum);
    return (int)sum.faults;
}
