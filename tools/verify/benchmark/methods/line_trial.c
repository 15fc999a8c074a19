/* trial.h for a method that works on scenes. */
#include "verify/benchmark/methods/method.h"

extern const struct scene_method METHOD;

static const struct bench_scene *described;
/* Not zeroed at start-up, which would be most of a traced run. */
static __attribute__((section(".noinit")))
trundle_piece pieces[TRUNDLE_PIECES_FOR(SCENE_MAX_POINTS)];
static trundle_scene scene;

static scene_call *measured;
static scene_call *current;
static q16 position;
static trundle_pose pose;
static trundle_status status;

static trundle_status idle_call(const trundle_scene *unused, q16 x, trundle_pose *untouched) {
    (void)unused, (void)x, (void)untouched;
    return TRUNDLE_OK;
}

static const char *symbol_of(const trundle_ground_kind *kind) {
    if (kind == &trundle_waves_kind) {
        return "trundle_prepare trundle_waves_kind";
    }
    if (kind == &trundle_strip_kind) {
        return "trundle_prepare trundle_strip_kind";
    }
    return kind == &trundle_profile_kind ? "trundle_prepare trundle_profile_kind"
                                         : "trundle_prepare trundle_function_kind";
}

trundle_status scene_trial_prepare(void) {
    return trundle_prepare(&scene, &described->ground, &described->vehicle, pieces,
                           sizeof pieces / sizeof pieces[0]);
}

uint32_t scene_trial_ram(void) {
    return (uint32_t)(sizeof scene + trundle_pieces_used(&scene) * sizeof pieces[0]);
}

void result_add_pose(struct trial_result *result, const trundle_pose *placed) {
    const trundle_point points[] = {placed->rear.centre, placed->front.centre, placed->rear.contact,
                                    placed->front.contact};
    for (int i = 0; i < 4; i++) {
        result_add(result, points[i].x);
        result_add(result, points[i].y);
    }
}

const char *trial_name(uint32_t index) {
    return scene_name(index);
}

bool trial_open(const char *name, struct trial *opened) {
    described = scene_build(name);
    opened->task = "pose";
    opened->calls = described->position_count;
    opened->symbols[1] = symbol_of(described->ground.kind);
    opened->idle_instructions = 2;
    measured = METHOD.open(described, opened);
    if (measured != NULL) {
        scene_trial_prepare(); /* a failure shows in every call that follows */
        opened->ram_bytes = opened->symbols[1][0] != '\0' ? scene_trial_ram() : 0;
    }
    return measured != NULL;
}

void trial_load(uint32_t call) {
    if (METHOD.start != NULL && call == 0) {
        METHOD.start(&scene, described->start, &pose);
    }
    position = METHOD.start != NULL ? scene_moving_x(described, call) : described->positions[call];
    pose = (trundle_pose){0};
    if (METHOD.load != NULL) {
        METHOD.load(&scene, position, &pose);
    }
}

void trial_call(void) {
    status = current(&scene, position, &pose);
}

void trial_store(struct trial_result *result) {
    if (status == TRUNDLE_OK && METHOD.store != NULL) {
        METHOD.store(result);
    } else if (status == TRUNDLE_OK) {
        result_add_pose(result, &pose);
    }
}

void trial_idle(bool idle) {
    current = idle ? idle_call : measured;
}
