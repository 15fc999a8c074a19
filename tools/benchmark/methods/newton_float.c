/* Newton's method in float, for A sin x and a wheel that fits every trough. Beside the textbook it
 * shows what a better solver gains; beside the core, what the arithmetic gains. */
#include "benchmark/methods/float_pose.h"
#include "benchmark/scene_method.h"

#include <math.h>

#define STEP_TOLERANCE 1e-5F
#define MAX_ROUNDS 12

static float amplitude, radius, wheelbase, contact;
static struct textbook_float_pose placed;

/* Also gives the rate at which the centre moves as the contact does. */
static struct textbook_float_wheel wheel_at(float x, struct float_vector *rate) {
    float y = amplitude * sinf(x);
    float slope = amplitude * cosf(x);
    float norm_squared = 1 + slope * slope;
    float rise = radius / sqrtf(norm_squared);
    rate->x = 1 + rise * y / norm_squared;
    rate->y = rate->x * slope;
    return (struct textbook_float_wheel){.centre = {x - slope * rise, y + rise}, .contact = {x, y}};
}

scene_call newton_place;
trundle_status newton_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    struct float_vector rate;
    placed.rear = wheel_at(contact, &rate);
    float guess = placed.rear.centre.x + wheelbase;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        placed.front = wheel_at(guess, &rate);
        float dx = placed.front.centre.x - placed.rear.centre.x;
        float dy = placed.front.centre.y - placed.rear.centre.y;
        float excess = dx * dx + dy * dy - wheelbase * wheelbase;
        float step = excess / (2 * (dx * rate.x + dy * rate.y));
        if (fabsf(step) < STEP_TOLERANCE) {
            break;
        }
        guess -= step;
    }
    return TRUNDLE_OK;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    if (!is_classic(scene)) {
        return NULL;
    }
    amplitude = (float)scene->ground.waves[0].amplitude / Q16_ONE;
    radius = (float)scene->vehicle.radius / Q16_ONE;
    wheelbase = (float)scene->vehicle.wheelbase / Q16_ONE;
    opened->symbols[0] = "newton_place";
    opened->symbols[1] = "";
    return newton_place;
}

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    contact = (float)x / Q16_ONE;
    return TRUNDLE_OK;
}

static void store(struct trial_result *result) {
    result_add_float_pose(result, &placed);
}

const struct scene_method method = {.open = open_scene, .load = load, .store = store};
