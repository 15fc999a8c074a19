/* What the core's tests share: scenes from plain numbers, and a brute-force answer in doubles. */
#ifndef TESTS_CORE_SUPPORT_H
#define TESTS_CORE_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <trundle/trundle.h>

#define LSB (1.0 / 65536)
#define MOST_POINTS 400
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_ok(call) assert_int_equal(call, TRUNDLE_OK)
#define assert_status(call, status) assert_int_equal(call, status)

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line);

q16 fixed(double value);
double real(int64_t value);

/* A scene with its memory. Fill in the ground and the vehicle, then call prepare. */
struct world {
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    uint32_t wave_count;
    trundle_point points[MOST_POINTS];
    uint32_t point_count;
    trundle_point underside[8];
    trundle_vehicle vehicle;
    trundle_piece pieces[2 * TRUNDLE_PIECES_FOR(MOST_POINTS)];
    trundle_scene scene;
};

/* Starts afresh. There is one world, which a failed check prints. */
struct world *new_world(double radius, double wheelbase);
void add_wave(struct world *w, double amplitude, double wavenumber, double phase);
void add_point(struct world *w, double x, double y);
/* From text such as "-9,0 0,0 0,0.15". */
void add_points(struct world *w, const char *text);
void add_underside(struct world *w, double x, double y);
trundle_status try_prepare(struct world *w);
const trundle_scene *prepare(struct world *w);

/* Seeded, and the same on every machine. TRUNDLE_TRIALS in the environment multiplies the trials.
 */
void seed(uint64_t value);
double uniform(double low, double high);
double log_uniform(double low, double high);
int32_t trials(int32_t usual);
struct world *random_waves(void);
/* With `rough`, it has walls, fins and near-vertical faces; without, slopes up to 3/4. */
struct world *random_profile(int32_t rough);
double random_position(const struct world *w);

double ground_height(const struct world *w, double x);
double path_height(const struct world *w, double x);
/* How far a wheel centred here is from the ground; negative if it cuts in. */
double wheel_gap(const struct world *w, double x, double y);

#endif
