/* Linked with a baked scene: checks that it is what trundle_prepare makes, then prints the raw pose
 * at each position that standard input gives. Positions and results are at the file's stations. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trundle/trundle.h>

extern const trundle_scene baked_scene;
extern const int64_t baked_scene_origin_x, baked_scene_origin_y;

enum { MAX_PIECES = 4096 };

static void require(int condition, const char *claim) {
    if (!condition) {
        fprintf(stderr, "not true: %s\n", claim);
        exit(1);
    }
}

static int same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static void require_same_path(const trundle_path *baked, trundle_path *fresh) {
    require(same_bytes(fresh->prepared.pieces, baked->prepared.pieces,
                       baked->prepared.piece_count * sizeof(trundle_piece)),
            "every field of every piece is baked");
    fresh->prepared.pieces = baked->prepared.pieces;
    require(same_bytes(fresh, baked, sizeof *baked), "every field of a path is baked");
}

/* Byte for byte, so that a field which bake does not know of is missed. */
static void check_against_a_fresh_scene(void) {
    static trundle_piece pieces[MAX_PIECES];
    static trundle_scene fresh;
    require(!trundle_prepare(&fresh, &baked_scene.ground, &baked_scene.vehicle, pieces, MAX_PIECES),
            "the baked ground and vehicle are valid");
    require_same_path(&baked_scene.rear, &fresh.rear);
    require_same_path(&baked_scene.front, &fresh.front);
    require(same_bytes(&fresh, &baked_scene, sizeof fresh), "every prepared field is baked");
}

static void print_point(trundle_point point) {
    printf("%" PRId64 " %" PRId64 " ", point.x + baked_scene_origin_x * Q16_ONE,
           point.y + baked_scene_origin_y * Q16_ONE);
}

static void print_spin(const trundle_wheel *wheel) {
    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    require(!trundle_distance(&baked_scene, NULL, wheel, &distance), "it has rolled");
    if (!(wheel->is_front ? trundle_front_spin : trundle_spin)(&baked_scene, distance, &spin)) {
        printf("%" PRId64 " ", spin);
    }
}

#ifdef TRAILER
extern const trundle_train baked_scene_train;

static void print_trailer(const trundle_pose *car) {
    const trundle_path *path = &baked_scene_train.paths[0];
    trundle_trailer_pose pose;
    trundle_gap gap;
    trundle_q48 length = 0;
    trundle_q48 spin = 0;
    require(!trundle_tow(&baked_scene_train, car, &pose) &&
                !trundle_path_length(path, NULL, &pose.wheel, &length) &&
                !trundle_path_spin(path, length, &spin) &&
                !trundle_trailer_clearance(&baked_scene_train, 0, &pose, &gap),
            "the trailer is placed");
    print_point(pose.wheel.centre);
    printf("%" PRId32 " %" PRId64 " %" PRId32, trundle_trailer_pitch(&pose), spin, gap.clearance);
}
#endif

int main(void) {
    check_against_a_fresh_scene();
    for (char line[40]; fgets(line, sizeof line, stdin);) {
        q16 x = (q16)(strtoll(line, NULL, 10) - baked_scene_origin_x * Q16_ONE);
        trundle_pose pose;
        trundle_gap gap;
        require(!trundle_place(&baked_scene, x, &pose), "the car is placed");
        print_point(pose.rear.centre);
        print_point(pose.front.centre);
        print_point(pose.rear.contact);
        print_point(pose.front.contact);
        printf("%" PRId32 " ", trundle_pitch(&pose));
        print_spin(&pose.rear);
        print_spin(&pose.front);
#ifdef TRAILER
        print_trailer(&pose);
#endif
        if (!trundle_clearance(&baked_scene, &pose, &gap)) {
            printf("%" PRId32, gap.clearance);
        }
        putchar('\n');
    }
    return 0;
}
