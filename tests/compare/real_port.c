/* The plain port on the machine's own numbers. It is built once for each format, as REAL_PORT. */
#include "real_port.h"

#include "verify/textbook/plain_port.h"

#include <stdlib.h>

#ifdef PORT_FLOAT
#define PORT_ONE 1
#endif

real_port REAL_PORT;
void REAL_PORT(const struct reference_input *given, uint32_t table, bool by_contact,
               const double *positions, size_t count, double (*centres)[4]) {
    struct port_point *points = calloc(given->point_count + 1, sizeof *points);
    number *sines = calloc(table + 1, sizeof *sines);
    struct port_scene scene = {.points = given->point_count ? points : NULL,
                               .sines = sines,
                               .wave_count = given->wave_count,
                               .point_count = given->point_count,
                               .table_size = table,
                               .radius = number_of(given->radius),
                               .front_radius = number_of(given->radius + given->front_rise),
                               .axle_distance =
                                   number_of(hypot(given->wheelbase, given->front_rise))};
    for (size_t i = 0; i < given->wave_count; i++) {
        const struct reference_wave *wave = &given->waves[i];
        scene.waves[i] = (struct port_wave){number_of(wave->amplitude), number_of(wave->wavenumber),
                                            number_of(wave->phase)};
    }
    for (size_t i = 0; i < given->point_count; i++) {
        points[i] =
            (struct port_point){number_of(given->points[i].x), number_of(given->points[i].y)};
    }
    for (uint32_t i = 0; i <= table; i++) {
        sines[i] = number_of(sin(2 * M_PI * i / table));
    }
    for (size_t i = 0; i < count; i++) {
        number x = number_of(positions[i]);
        struct port_point rear =
            (by_contact ? port_touch(&scene, scene.radius, x) : port_rest(&scene, x)).centre;
        struct port_point front = port_reach(&scene, rear).centre;
        const number found[] = {rear.x, rear.y, front.x, front.y};
        for (int j = 0; j < 4; j++) {
            centres[i][j] = (double)found[j] / PORT_ONE;
        }
    }
    free(points);
    free(sines);
}
