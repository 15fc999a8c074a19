/* The plain port in the format that the build gives, with a table of 256 entries. */
#include "verify/benchmark/methods/method.h"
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

scene_call port_place;
trundle_status port_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    rear = by_contact ? port_touch(&plain, plain.radius, position) : port_rest(&plain, position);
    front = port_reach(&plain, rear.centre);
    return TRUNDLE_OK;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    const trundle_ground *ground = &scene->ground;
    if (!scene->suits_soft_float || ground->count > MOST_POINTS) {
        return NULL;
    }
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
    by_contact = scene->by_contact;
    opened->symbols[0] = "port_place";
    opened->symbols[1] = "";
    return port_place;
}

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    position = from_q16(x);
    return TRUNDLE_OK;
}

static void store(struct trial_result *result) {
    const struct port_point found[] = {rear.centre, front.centre, rear.contact, front.contact};
    for (int i = 0; i < 4; i++) {
        result_add(result, found[i].x * (Q16_ONE / PORT_ONE));
        result_add(result, found[i].y * (Q16_ONE / PORT_ONE));
    }
}

const struct scene_method METHOD = {.open = open_scene, .load = load, .store = store};
