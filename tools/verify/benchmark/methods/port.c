/* The plain port in the format that the build gives, with a table of 256 entries. */
#include "verify/benchmark/trial.h"
#include "verify/textbook/plain_port.h"

enum { TABLE_SIZE = 256, MOST_POINTS = 100 };

static number sines[TABLE_SIZE + 1];
static struct port_point points[MOST_POINTS];
static struct port_scene plain;
static bool by_contact;
static number position;
static struct port_wheel rear, front;

static number from_q16(q16 value) {
    return number_of((double)value / Q16_ONE);
}

line_call port_place;
trundle_status port_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    rear = by_contact ? port_touch(&plain, plain.radius, position) : port_rest(&plain, position);
    front = port_reach(&plain, rear.centre);
    return TRUNDLE_OK;
}

static void open_port(void) {
    const trundle_scene *scene = &line_scene;
    const trundle_ground *ground = &scene->ground;
    plain = (struct port_scene){.points = ground->points ? points : NULL,
                                .sines = sines,
                                .table_size = TABLE_SIZE,
                                .radius = from_q16(scene->vehicle.radius),
                                .front_radius = from_q16(scene->vehicle.radius),
                                .axle_distance = from_q16(scene->vehicle.wheelbase)};
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->points) {
            points[plain.point_count++] =
                (struct port_point){from_q16(ground->points[i].x), from_q16(ground->points[i].y)};
        } else {
            const trundle_wave *wave = &ground->waves[i];
            plain.waves[plain.wave_count++] = (struct port_wave){
                from_q16(wave->amplitude), from_q16(wave->wavenumber), from_q16(wave->phase)};
        }
    }
    for (int i = 0; i <= TABLE_SIZE; i++) {
        sines[i] = number_of(sin(2 * M_PI * i / TABLE_SIZE));
    }
    by_contact = !(described->traits & BY_CENTRE);
}

static void load(void) {
    position = from_q16(trial.x);
}

static void store(void) {
    const struct port_point found[] = {rear.centre, front.centre, rear.contact, front.contact};
    for (int i = 0; i < 4; i++) {
        store_fixed(found[i].x * (Q16_ONE / PORT_ONE));
        store_fixed(found[i].y * (Q16_ONE / PORT_ONE));
    }
}

const struct method methods[] = {{PORT_WHOLE + PORT_FRACTION == 16 ? "port-16" : "port-32", "pose",
                                  "port_place", IS_EASY | IS_SHORT, .is_peer = true,
                                  .along = port_place, .open = open_port, .load = load,
                                  .store = store},
                                 {0}};
