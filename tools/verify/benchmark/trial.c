/* Runs trials and writes them down for the judge, with numbers in hexadecimal. Each has a heading,
 *
 *     trial SCENE TASK RAM_BYTES SYMBOL...
 *
 * and then a line for each call: its cost and its results. Those count 2^-32, so that a float loses
 * nothing to Q16.16. */
#include "verify/benchmark/trial.h"

#include <string.h>

struct trial trial;
char trial_text[32];
trundle_scene line_scene;
static NOT_ZEROED trundle_piece pieces[TRUNDLE_PIECES_FOR(SCENE_MAX_POINTS)];

/* Each is placed once, since the host's meter loads every call again and again. */
static NOT_ZEROED trundle_surface_pose stances[SCENE_POSITIONS];
static uint32_t placed_count;

static const struct method *const chosen = &trial.method;
static struct method measured; /* the same, unless it idles */
static trundle_status status;
static q16 answer;

/* ---- Writing ---- */

static void (*write_text)(const char *text);

static void write_word(const char *word) {
    write_text(" ");
    write_text(word);
}

/* printf would need a heap and system calls that the boards lack. */
static void write_number(uint64_t number) {
    char text[17] = {0};
    char *digit = text + 16;
    do {
        *--digit = "0123456789abcdef"[number % 16];
        number /= 16;
    } while (number != 0);
    write_word(digit);
}

void store_fixed(trundle_q48 value) {
    write_number((uint64_t)(value * Q16_ONE));
}

void store_float(float value) {
    write_number((uint64_t)(int64_t)(value * 0x1p32F));
}

void store_pose(const trundle_pose *pose) {
    const trundle_point points[] = {pose->rear.centre, pose->front.centre, pose->rear.contact,
                                    pose->front.contact};
    for (int i = 0; i < 4; i++) {
        store_fixed(points[i].x);
        store_fixed(points[i].y);
    }
}

void store_stance(const trundle_surface_pose *pose) {
    for (int i = 0; i < 4; i++) {
        store_fixed(pose->wheels[i].centre.x);
        store_fixed(pose->wheels[i].centre.y);
        store_fixed(pose->wheels[i].centre.z);
    }
}

void load_text(void) {
    q16_print(described->operands[trial.call][0], trial_text);
}

void store_text(void) {
    if (q16_parse(trial_text, &answer) != 0) {
        store_fixed(answer);
    }
}

/* ---- One call ---- */

trundle_status trial_prepare(void) {
    return trundle_prepare(&line_scene, &described->ground, &described->vehicle, pieces,
                           sizeof pieces / sizeof pieces[0]);
}

trundle_q48 spin_so_far(const trundle_wheel *wheel) {
    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    trundle_distance(&line_scene, NULL, wheel, &distance);
    trundle_spin(&line_scene, distance, &spin);
    return spin;
}

void trial_load(uint32_t call) {
    trial.call = call;
    if (chosen->along) {
        if (chosen->start && call == 0) {
            trial.x = described->start;
            chosen->start();
        }
        trial.x = chosen->start ? scene_moving_x(call) : described->positions[call];
        trial.pose = (trundle_pose){0};
    } else if (chosen->over) {
        trial.stance = &stances[call];
        if (chosen->load && call == placed_count) {
            trundle_surface_place(&trial.site, &described->placements[call], trial.stance);
            placed_count++;
        }
    }
    if (chosen->load) {
        chosen->load();
    }
}

void trial_call(void) {
    if (measured.along) {
        status = measured.along(&line_scene, trial.x, &trial.pose);
    } else if (measured.over) {
        status = measured.over(&trial.site, &described->placements[trial.call], trial.stance);
    } else {
        const q16 *given = described->operands[trial.call];
        answer = measured.unary ? measured.unary(given[0]) : measured.binary(given[0], given[1]);
    }
}

static void store_results(void) {
    if (chosen->store) {
        chosen->store();
    } else if (chosen->along) {
        store_pose(&trial.pose);
    } else if (chosen->over) {
        store_stance(trial.stance);
    } else {
        store_fixed(answer);
    }
}

/* ---- Idling. tally.awk knows these by the start of their names ---- */

static trundle_status idle_along(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    return TRUNDLE_OK;
}

static trundle_status idle_over(const trundle_surface_scene *scene, const trundle_placement *at,
                                trundle_surface_pose *pose) {
    (void)scene, (void)at, (void)pose;
    return TRUNDLE_OK;
}

static q16 idle_unary(q16 a) {
    return a;
}

static q16 idle_binary(q16 a, q16 b) {
    (void)b;
    return a;
}

uint32_t trial_idle(bool idle) {
    const struct method idler = {.along = chosen->along ? idle_along : NULL,
                                 .over = chosen->over ? idle_over : NULL,
                                 .unary = chosen->unary ? idle_unary : NULL,
                                 .binary = idle_binary};
    measured = idle ? idler : *chosen;
    return chosen->along || chosen->over ? 2 : 1;
}

/* ---- Trials ---- */

/* Returns the bytes of RAM that it fills. A failure shows in every call that follows. */
static size_t prepare_scene(void) {
    if (chosen->along) {
        trial_prepare();
        return sizeof line_scene + trundle_pieces_used(&line_scene) * sizeof pieces[0];
    }
    if (chosen->over) {
        terrain_prepare(&trial.site);
        placed_count = 0;
        return sizeof trial.site;
    }
    return 0;
}

static uint32_t at_most(uint32_t calls, uint32_t most) {
    return most > 0 && most < calls ? most : calls;
}

static void run_trial(const struct method *method, uint32_t most_calls) {
    trial.method = *method;
    const size_t ram = prepare_scene() + chosen->more_ram;
    if (chosen->open) {
        chosen->open();
    }
    write_text("trial");
    write_word(described->name);
    write_word(chosen->task);
    write_number(chosen->is_peer ? 0 : ram);
    write_word(chosen->symbols);
    write_word(chosen->is_peer ? "" : described->symbols);
    write_text("\n");

    const uint32_t calls = at_most(at_most(described->calls, chosen->most_calls), most_calls);
    meter_open(calls);
    for (uint32_t call = 0; call < calls; call++) {
        trial_load(call);
        status = TRUNDLE_OK; /* which a routine leaves alone */
        write_number(meter_call());
        if (status == TRUNDLE_OK) {
            store_results();
        }
        write_text("\n");
    }
}

static bool has_word(const char *words, const char *word) {
    while (*words != '\0') {
        size_t length = strcspn(words, " ");
        if (length == strlen(word) && strncmp(words, word, length) == 0) {
            return true;
        }
        words += length + strspn(words + length, " ");
    }
    return false;
}

/* The N of "first=N", or 0. */
static uint32_t first_calls(const char *wanted) {
    const char *word = strstr(wanted, "first=");
    const char *digit = word ? word + strlen("first=") : "";
    uint32_t count = 0;
    for (; *digit >= '0' && *digit <= '9'; digit++) {
        count = 10 * count + (uint32_t)(*digit - '0');
    }
    return count;
}

static void run_method(const struct method *method, const char *wanted) {
    enum scene_kind kind = method->along  ? SCENE_LINE
                           : method->over ? SCENE_TERRAIN
                                          : SCENE_ROUTINE;
    const char *name = NULL;
    for (uint32_t i = 0; (name = scene_name(kind, i)); i++) {
        if ((has_word(wanted, "all") || has_word(wanted, name)) &&
            (!method->only || strcmp(method->only, name) == 0)) {
            scene_build(kind, i);
            if ((described->traits & method->needs) == method->needs) {
                run_trial(method, first_calls(wanted));
            }
        }
    }
}

void run_trials(const char *wanted, void (*write)(const char *text)) {
    write_text = write;
    for (const struct method *method = methods; method->name; method++) {
        if (has_word(wanted, method->name)) {
            run_method(method, wanted);
        }
    }
    write_text("end\n");
}
