/* The plain port, on numbers that are doubles rounded to a format after each operation.
 *
 * A double holds any sum in these formats exactly, and rounds a float's product or quotient so
 * finely that rounding again does no harm. A Q product or quotient may have more bits than a
 * double. That matters only when the double falls just on a step, and then its exact remainder
 * decides. */
#include "compare/lab/lab.h"

#include <float.h>
#include <stdlib.h>

enum { EXACT_TABLE = 4 * MOST_TABLE }; /* its straight lines are within 1e-10 of the sine */

const struct number_format double_format = {"double", 64, .digits = 53, .least_power = -1022};

struct number_format q_format(int whole, int fraction, bool rounds_down) {
    struct number_format format = {
        .bits = whole + fraction, .fraction = fraction, .rounds_down = rounds_down};
    snprintf(format.name, sizeof format.name, "q%d.%d", whole % 100, fraction % 100);
    return format;
}

bool format_parse(const char *text, bool rounds_down, struct number_format *format) {
    const struct number_format floats[] = {{"half", 16, .digits = 11, .least_power = -14},
                                           {"float", 32, .digits = 24, .least_power = -126},
                                           double_format};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        if (g_ascii_strcasecmp(text, floats[i].name) == 0) {
            *format = floats[i];
            return true;
        }
    }
    if (!g_regex_match_simple("^[qQ][0-9]{1,4}\\.[0-9]{1,4}$", text, 0, 0)) {
        return fail("--numbers: expected auto, or formats such as q8.8, half, float and double, "
                    "not '%.40s'",
                    text);
    }
    char *point = NULL;
    int whole = (int)strtol(text + 1, &point, 10);
    int fraction = (int)strtol(point + 1, NULL, 10);
    *format = q_format(whole, fraction, rounds_down);
    if (whole < 1) {
        return fail("--numbers: %s has no sign, which M counts in qM.N; it must be at least 1",
                    text);
    }
    return (format->bits >= 2 && format->bits <= 32) ||
           fail("--numbers: %s has %d bits, and qM.N takes from 2 to 32 in all", text,
                format->bits);
}

double format_step(const struct number_format *format, double value) {
    int power = MAX(ilogb(value), format->least_power) + 1 - format->digits;
    return ldexp(1, format->digits ? power : -format->fraction);
}

/* ---- The numbers ---- */

struct arithmetic {
    struct number_format format;
    unsigned sources;
    double one, lsb, bias, least, most;
    bool is_exact; /* in the present step */
    const char *quantity, *overflow;
};

static _Thread_local struct arithmetic now;

static struct arithmetic arithmetic_of(const struct number_format *format, unsigned sources) {
    double one = ldexp(1, format->fraction);
    double range = format->digits ? ldexp(2 - ldexp(1, 1 - format->digits), 1 - format->least_power)
                                  : ldexp(1, format->bits - 1) / one;
    return (struct arithmetic){*format,
                               format->digits == 53 ? 0 : sources,
                               one,
                               1 / one,
                               format->rounds_down ? 0 : 0.5,
                               -range,
                               .most = format->digits ? range : range - 1 / one};
}

static inline void begin_step(enum error_source source, const char *quantity) {
    now.is_exact = !(now.sources & (1U << source));
    now.quantity = quantity;
}

static inline double fit(double value) {
    if (value >= now.least && value <= now.most) {
        return value;
    }
    now.overflow = now.overflow ? now.overflow : now.quantity;
    return value < 0 ? now.least : now.most;
}

static double nearest_float(double value) {
    if (now.format.digits == FLT_MANT_DIG) {
        return fit((float)value);
    }
    int power = 0;
    frexp(value, &power);
    int shift = now.format.digits - MAX(power, now.format.least_power + 1);
    return fit(ldexp(nearbyint(ldexp(value, shift)), -shift));
}

/* The true result is `value`, or a little less if the sign of a * b + c, in full, is negative. */
static inline double rounded(double value, double bias, double a, double b, double c) {
    if (now.is_exact || now.format.digits) {
        return now.is_exact ? value : nearest_float(value);
    }
    double steps = value * now.one + bias;
    double whole = floor(steps);
    return fit((whole - (whole == steps && fma(a, b, c) < 0)) * now.lsb);
}

static inline double number_of(double value) {
    return rounded(value, 0.5, 0, 0, 0);
}

static inline double add(double a, double b) {
    return number_of(a + b);
}

static inline double sub(double a, double b) {
    return number_of(a - b);
}

static inline double mul(double a, double b) {
    return rounded(a * b, now.bias, a, b, -(a * b));
}

static inline double quotient(double a, double b) {
    return rounded(a / b, now.bias, -(a / b), b, a);
}

static inline uint32_t entry_at(double turns, uint32_t size, double *towards) {
    double entries = (turns - floor(turns)) * size;
    uint32_t entry = MIN((uint32_t)entries, size - 1);
    *towards = number_of(entries - entry);
    return entry;
}

#define STEP(source, quantity) begin_step(source, quantity)
#include "verify/textbook/plain_port.h"

double format_nearest(const struct number_format *format, double value) {
    now = arithmetic_of(format, ALL_SOURCES);
    STEP(INPUTS, "an input");
    return number_of(value);
}

/* ---- The port ---- */

struct simulation {
    struct arithmetic arithmetic; /* with any overflow of the inputs */
    double overflow_x;
    bool has_table; /* of its own, in place of the exact one */
    struct port_scene scene;
    struct port_point *points;
    number *sines;
};

struct simulation *simulation_open(const struct reference_input *scene,
                                   const struct number_format *format, unsigned sources) {
    struct simulation *simulation = g_new0(struct simulation, 1);
    struct port_scene *port = &simulation->scene;
    simulation->has_table = sources & (1U << TABLE);
    now = arithmetic_of(format, sources);
    STEP(INPUTS, "a size of the vehicle");
    port->radius = number_of(scene->radius);
    port->front_radius = number_of(scene->radius + scene->front_rise);
    port->axle_distance = number_of(hypot(scene->wheelbase, scene->front_rise));
    STEP(INPUTS, "a size of a wave");
    for (; port->wave_count < scene->wave_count; port->wave_count++) {
        const struct reference_wave *wave = &scene->waves[port->wave_count];
        port->waves[port->wave_count] = (struct port_wave){
            number_of(wave->amplitude), number_of(wave->wavenumber), number_of(wave->phase)};
    }
    STEP(INPUTS, "a point of the ground");
    port->points = simulation->points = g_new(struct port_point, scene->point_count);
    simulation->overflow_x = NAN;
    for (; port->point_count < scene->point_count; port->point_count++) {
        struct vector point = scene->points[port->point_count];
        bool had_overflow = now.overflow != NULL;
        simulation->points[port->point_count] =
            (struct port_point){number_of(point.x), number_of(point.y)};
        simulation->overflow_x = now.overflow && !had_overflow ? point.x : simulation->overflow_x;
    }
    simulation->arithmetic = now;
    return simulation;
}

/* Made once, since a search asks for hundreds of tables. */
static const double *exact_sines(void) {
    static double sines[EXACT_TABLE + 1];
    for (int i = EXACT_TABLE; i > 0 && sines[1] == 0; i--) {
        sines[i] = sin(2 * M_PI * i / (double)EXACT_TABLE);
    }
    return sines;
}

void simulation_set_table(struct simulation *simulation, uint32_t size) {
    struct port_scene *port = &simulation->scene;
    if (port->points) {
        return;
    }
    port->sines = exact_sines();
    port->table_size = EXACT_TABLE;
    if (simulation->has_table) {
        now = simulation->arithmetic;
        STEP(TABLE, "an entry of the table");
        simulation->sines = g_renew(number, simulation->sines, size + 1);
        for (uint32_t i = 0; i <= size; i++) {
            simulation->sines[i] =
                number_of(EXACT_TABLE % size ? sin(2 * M_PI * i / size)
                                             : port->sines[i * (EXACT_TABLE / size)]);
        }
        port->sines = simulation->sines;
        port->table_size = size;
        simulation->arithmetic = now;
    }
}

void simulation_close(struct simulation *simulation) {
    g_free(simulation->points);
    g_free(simulation->sines);
    g_free(simulation);
}

struct port_outcome simulation_place(const struct simulation *simulation, bool by_contact,
                                     double x) {
    const struct port_scene *port = &simulation->scene;
    now = simulation->arithmetic;
    STEP(INPUTS, "the position");
    number position = number_of(x);
    struct port_point rear =
        (by_contact ? port_touch(port, port->radius, position) : port_rest(port, position)).centre;
    struct port_point front = port_reach(port, rear).centre;
    return (struct port_outcome){
        {true, {rear.x, rear.y}, {front.x, front.y}}, now.overflow, simulation->overflow_x};
}
