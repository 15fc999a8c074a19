/* Holds trailers to their bounds, on the seeded scenes of bounds.c.
 *
 *     bounds_train [SCENES [FIRST_SEED]]
 *
 * Each is judged from the hitch that the core gave it, and that hitch from the body ahead. */
#include "tally.h"
#include "verify/reference/reference.h"

#define LSB REFERENCE_LSB
#define MOST_HITCH_ERROR 1.0
#define MOST_PITCH_ERROR 1.0
#define MOST_CLEARANCE_ERROR 3.0 /* on gentle ground, at a pitch of up to 30 degrees */

enum { DEFAULT_SCENES = 700, POSITIONS = 8 };
enum { PIECES_A_PATH = TRUNDLE_PIECES_FOR(RANDOM_MOST_POINTS) };

struct train_trial {
    struct random_scene made;
    struct tally_case now;
    trundle_scene scene;
    trundle_train trains[TRUNDLE_MAX_TRAILERS]; /* with one trailer, with two, and so on */
    trundle_piece pieces[TRUNDLE_MAX_TRAILERS + 1][TRUNDLE_MAX_TRAILERS * PIECES_A_PATH];
    struct reference *model;
    struct reference_trailer exact[TRUNDLE_MAX_TRAILERS];
};

static void check_clearance(const struct train_trial *trial, uint32_t index,
                            const trundle_trailer_pose *pose, const struct reference_body *body) {
    const trundle_trailer *trailer = &trial->made.trailers[index];
    if (trial->made.ground > RANDOM_GENTLE_PROFILE || body->heading.x < cos(M_PI / 6) ||
        trailer->coupling.y > trailer->coupling.x) {
        return;
    }
    trundle_gap gap = {.clearance = Q16_MAX};
    trundle_trailer_clearance(&trial->trains[index], index, pose, &gap);
    double exact =
        reference_clearance(trial->model, body, trailer->underside, trailer->underside_count);
    tally_hold(&trial->now, "clearance", fabs(gap.clearance - exact / LSB), MOST_CLEARANCE_ERROR);
}

/* A trailer's body as its own axle and hitch give it. */
static struct reference_body check_trailer(const struct train_trial *trial, uint32_t index,
                                           struct vector hitch, const trundle_trailer_pose *pose) {
    const struct reference_trailer *exact = &trial->exact[index];
    const struct tally_case *now = &trial->now;
    struct vector held = vector_of(pose->hitch);
    struct vector miss = minus(held, hitch);
    tally_hold(now, "hitch", fmax(fabs(miss.x), fabs(miss.y)) / LSB, MOST_HITCH_ERROR);

    struct vector axle = vector_of(pose->wheel.centre);
    struct judge_finding finding = judge_trailer(exact, held, &axle);
    tally_hold(now, "root", finding.other_root, 0);
    tally_hold(now, "tangency", finding.tangency, JUDGE_MOST_GAP);
    tally_hold(now, "tongue", finding.wheelbase, JUDGE_MOST_TONGUE_ERROR);

    struct reference_body body = reference_trailer_body(exact, held, axle);
    double pitch = atan2(body.heading.y, body.heading.x);
    double error = remainder(metres_of(trundle_trailer_pitch(pose)) - pitch, 2 * M_PI);
    tally_hold(now, "pitch", fabs(error) / LSB, MOST_PITCH_ERROR);
    check_clearance(trial, index, pose, &body);
    return body;
}

static void check_position(struct train_trial *trial, q16 x) {
    const struct tally_case *now = &trial->now;
    trundle_pose car;
    if (trundle_place(&trial->scene, x, &car) != TRUNDLE_OK) {
        return; /* bounds.c judges that */
    }
    struct reference_body ahead = reference_car_body(
        trial->model, &(struct reference_pose){.rear.centre = vector_of(car.rear.centre),
                                               .front.centre = vector_of(car.front.centre)});
    struct vector on_body = vector_of(trial->scene.vehicle.hitch);
    for (uint32_t i = 0; i < trial->made.trailer_count; i++) {
        trundle_trailer_pose poses[TRUNDLE_MAX_TRAILERS];
        trundle_status status = trundle_tow(&trial->trains[i], &car, poses);
        struct vector hitch = reference_to_world(&ahead, on_body);
        struct vector rounded = {round(hitch.x / LSB) * LSB, round(hitch.y / LSB) * LSB};
        bool hangs = status == TRUNDLE_OUT_OF_REACH &&
                     !judge_trailer(&trial->exact[i], rounded, NULL).refused;
        tally_hold(now, "status", hangs ? 0 : status, 0);
        if (status != TRUNDLE_OK) {
            return;
        }
        ahead = check_trailer(trial, i, hitch, &poses[i]);
        on_body = trial->exact[i].hitch;
    }
}

static void check_scene(uint32_t seed) {
    static struct train_trial trial;
    struct random_scene *made = &trial.made;
    random_scene_make(made, (enum random_ground)(seed % RANDOM_GROUND_COUNT), seed);
    if (random_between(made, 0, 1) < 0.3) {
        random_front_wheel(made);
    }
    random_trailers(made);
    trial.now = (struct tally_case){made, "trailer", "centre", 0};
    trial.model = reference_of_scene(&made->scene);

    trundle_status status = random_scene_prepare(made, &trial.scene, trial.pieces[0]);
    for (uint32_t i = 0; i < made->trailer_count; i++) {
        trial.exact[i] = reference_trailer_of(&made->trailers[i]);
        reference_trailer_open(&trial.exact[i], trial.model);
        if (status == TRUNDLE_OK) {
            status = trundle_train_prepare(&trial.trains[i], &trial.scene, made->trailers, i + 1,
                                           trial.pieces[i + 1], (i + 1) * PIECES_A_PATH);
        }
    }
    tally_hold(&trial.now, "status", status, 0);
    for (int i = 0; status == TRUNDLE_OK && i < POSITIONS; i++) {
        /* So that the first trailer, not the car, meets what is worth trying. */
        q16 ahead = made->trailers[0].coupling.x - made->scene.vehicle.hitch.x;
        trial.now.position = random_position(made) + (i % 2 == 0 ? ahead : 0);
        check_position(&trial, (q16)trial.now.position);
    }
    for (uint32_t i = 0; i < made->trailer_count; i++) {
        reference_trailer_close(&trial.exact[i]);
    }
    reference_destroy(trial.model);
}

int main(int argc, char **argv) {
    return tally_main(argc, argv, DEFAULT_SCENES, check_scene);
}
