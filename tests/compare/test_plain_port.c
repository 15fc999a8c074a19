/* The lab's simulated numbers give the very bits of real builds of the same file. */
#include "compare/lab/lab.h"
#include "real_port.h"

#include <setjmp.h>
#include <stdarg.h>
#undef fail
#include <cmocka.h>

enum { POSITIONS = 150, SCENES = 24, POINTS = 40 };

/* CMakeLists.txt lists them as REAL(symbol, name, rounds_down). */
#define REAL(symbol, name, rounds_down) real_port symbol;
#include "real_ports.h"
#undef REAL

static const struct {
    real_port *run;
    const char *name;
    bool rounds_down;
} ports[] = {
#define REAL(symbol, name, rounds_down) {symbol, name, rounds_down},
#include "real_ports.h"
};

static unsigned short seed[3] = {2, 3, 5};

static double between_two(double low, double high) {
    return low + erand48(seed) * (high - low);
}

/* Waves and profiles in turn. The profiles have upright faces. */
static struct reference_input seeded_scene(int index, struct vector points[POINTS]) {
    struct reference_input scene = {.radius = between_two(0, 0.6),
                                    .wheelbase = between_two(0.5, 2.5)};
    scene.front_rise = index % 3 ? 0 : between_two(0, 0.2);
    for (int i = 0; index % 2 == 0 && i <= index / 2 % 4; i++) {
        scene.waves[scene.wave_count++] = (struct reference_wave){
            between_two(-0.5, 0.5), between_two(0.2, 3), between_two(-3, 3)};
    }
    for (int i = 0; index % 2 == 1 && i < POINTS; i++) {
        double x = i == 0 ? -5 : points[i - 1].x + (i % 7 == 0 ? 0 : between_two(0.25, 0.5));
        points[scene.point_count++] = (struct vector){x, between_two(-0.15, 0.15)};
    }
    scene.points = scene.point_count ? points : NULL;
    return scene;
}

static void every_format_gives_the_same_bits(void **state) {
    static const uint32_t tables[] = {4, 100, 256, 1024, MOST_TABLE};
    (void)state;
    for (size_t port = 0; port < COUNT_OF(ports); port++) {
        struct number_format format;
        assert_true(format_parse(ports[port].name, ports[port].rounds_down, &format));
        size_t compared = 0;
        for (int index = 0; index < SCENES; index++) {
            struct vector points[POINTS];
            struct reference_input scene = seeded_scene(index, points);
            uint32_t table = tables[index % COUNT_OF(tables)];
            bool by_contact = index % 8 == 4;
            double positions[POSITIONS];
            double real[POSITIONS][4];
            for (int i = 0; i < POSITIONS; i++) {
                positions[i] = between_two(-4, 3);
            }
            ports[port].run(&scene, table, by_contact, positions, POSITIONS, real);
            struct simulation *simulation = simulation_open(&scene, &format, ALL_SOURCES);
            simulation_set_table(simulation, table);
            for (int i = 0; i < POSITIONS; i++) {
                struct port_outcome got = simulation_place(simulation, by_contact, positions[i]);
                const double simulated[] = {got.claim.rear.x, got.claim.rear.y, got.claim.front.x,
                                            got.claim.front.y};
                /* A real float overflows to infinity, where the lab's stops at its range. */
                for (int j = 0; j < 4 && !(got.overflow && format.digits); j++, compared++) {
                    if (simulated[j] != real[i][j]) {
                        fail_msg("%s, scene %d, x = %a: %a for %a", format.name, index,
                                 positions[i], simulated[j], real[i][j]);
                    }
                }
            }
            simulation_close(simulation);
        }
        assert_true(compared > 3 * SCENES * POSITIONS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_format_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
