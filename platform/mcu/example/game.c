/* A whole small game: a tractor tows a trailer over hills that never end, in 4 KB of RAM.
 *
 * The track is a ring of heights that loops, and new hills are written into it ahead of the
 * tractor. A screen of characters stands in for the pixels, and a held pedal for the player. */
#include "mcu/board.h"

#include <trundle/trundle.h>

#define CM(centimetres) Q16_RATIO(centimetres, 100)

enum { FRAMES = 3600, FRAMES_A_PICTURE = 300 }; /* a minute, at 60 frames a second */

static void require(trundle_status status) {
    if (status != TRUNDLE_OK) {
        board_write(trundle_status_text(status));
        board_write("\n");
        board_exit(1);
    }
}

/* ---- The track ---- */

enum { RING = 64, KEPT_AHEAD = 32 }; /* heights: 32 m, of which 16 m lie ahead of the rear axle */
#define SPACING CM(50)

static q16 ring[RING];
static const trundle_strip track = {.heights = {.values = ring}, .spacing = SPACING, .loops = 1};
static const trundle_ground ground = {.kind = &trundle_strip_kind, .strip = &track, .count = RING};

/* A slope that wanders at random, and leans back towards height 0. */
static q16 next_height(void) {
    static uint32_t seed = 1;
    static q16 height;
    static q16 rise;
    seed = seed * 1664525 + 1013904223;
    rise += (q16)(seed >> 19) - 4096 - height / 32 - rise / 8;
    height += rise;
    return height;
}

/* The drive moves x back by whole laps, so only its place in the ring matters. */
static void lay_track_ahead_of(q16 x) {
    static uint32_t laid;
    uint32_t under = (uint32_t)x / SPACING;
    while ((laid - under) % RING < KEPT_AHEAD) {
        ring[laid++ % RING] = next_height();
    }
}

/* ---- The tractor and its trailer ---- */

static const trundle_vehicle tractor = {
    .radius = CM(75), .front_radius = CM(45), .wheelbase = CM(225), .hitch = {CM(-100), CM(50)}};
static const trundle_trailer trailer = {.radius = CM(45), .coupling = {CM(325), CM(50)}};

/* What is drawn of each, as a line through points of its own frame. */
static const trundle_point tractor_outline[] = {{CM(-50), CM(170)}, {CM(-50), CM(260)},
                                                {CM(75), CM(260)},  {CM(100), CM(160)},
                                                {CM(275), CM(150)}, {CM(275), CM(100)}};
static const trundle_point trailer_outline[] = {{CM(-150), CM(180)}, {CM(-150), CM(110)},
                                                {CM(175), CM(110)},  {CM(175), CM(180)},
                                                {CM(175), CM(110)},  {CM(325), CM(50)}};
enum { OUTLINE_POINTS = 6 };

static trundle_scene scene;
static trundle_train train;
static trundle_train_drive drive; /* with `speed`, all that a rollback would copy */
static q16 speed;                 /* m a frame */

/* The pedal pushes, hills pull back, and drag limits the speed. */
static void move(void) {
    const q16 pedal = Q16_RATIO(4, 3600);
    const q16 gravity = Q16_RATIO(98, 36000);
    speed += pedal - q16_mul(gravity, q16_sin(trundle_pitch(&drive.car.pose))) - speed / 64;
    require(trundle_train_step(&train, &drive, speed));
}

/* ---- The screen ---- */

/* A character is twice as high as it is wide. */
enum { COLUMNS = 72, ROWS = 18, COLUMNS_A_METRE = 6, ROWS_A_METRE = 3 };

/* There is no RAM for a whole picture, so it is drawn one row at a time. */
static char row[COLUMNS + 2];
static trundle_point camera; /* the world at the top left corner of that row */

static void plot(trundle_point point, char ink) {
    int32_t column = (point.x - camera.x) * COLUMNS_A_METRE >> 16;
    int32_t rows_down = (camera.y - point.y) * ROWS_A_METRE >> 16;
    if (column >= 0 && column < COLUMNS && rows_down == 0) {
        row[column] = ink;
    }
}

static void draw_ground(const q16 *heights) {
    q16 y = camera.y - Q16_RATIO(1, 2 * ROWS_A_METRE);
    for (int32_t column = 0; column < COLUMNS; column++) {
        row[column] = y < heights[column] ? '#' : ' ';
    }
    row[COLUMNS] = '\n';
}

static void draw_body(const trundle_transform *body, const trundle_point *outline) {
    enum { DOTS = 24 };
    for (int32_t i = 1; i < OUTLINE_POINTS; i++) {
        trundle_point from;
        trundle_point to;
        require(trundle_transform_point(body, outline[i - 1], &from));
        require(trundle_transform_point(body, outline[i], &to));
        for (int32_t dot = 0; dot <= DOTS; dot++) {
            plot((trundle_point){from.x + (to.x - from.x) * dot / DOTS,
                                 from.y + (to.y - from.y) * dot / DOTS},
                 '=');
        }
    }
}

/* The rim, and one spoke that shows the spin. */
static void draw_wheel(trundle_point centre, q16 radius, trundle_q48 spin) {
    enum { DOTS = 24 };
    const q16 turn = Q16_RATIO(710, 113);
    for (int32_t dot = DOTS - 1; dot >= 0; dot--) {
        q16 angle = (q16)(spin % turn) + turn / DOTS * dot;
        plot((trundle_point){centre.x + q16_mul(radius, q16_sin(angle)),
                             centre.y + q16_mul(radius, q16_cos(angle))},
             dot == 0 ? '*' : 'o');
    }
    plot(centre, '+');
}

static void draw_train(void) {
    const trundle_pose *pose = &drive.car.pose;
    trundle_transform body;
    require(trundle_body_transform(&scene, pose, &body));
    draw_body(&body, tractor_outline);
    draw_body(&drive.trailers[0].body, trailer_outline);
    draw_wheel(pose->rear.centre, tractor.radius, drive.car.rear.spin);
    draw_wheel(pose->front.centre, tractor.front_radius, drive.car.front.spin);
    draw_wheel(drive.trailers[0].wheel.centre, trailer.radius, drive.wheels[0].spin);
}

static void draw(void) {
    char metres[Q16_TEXT_SIZE];
    q16_print((q16)drive.car.distance, metres); /* which fits, in so short a game */
    board_write(metres);
    board_write(" m\n");

    const q16 step = Q16_RATIO(1, COLUMNS_A_METRE);
    q16 heights[COLUMNS];
    camera.x = drive.car.pose.rear.centre.x - CM(700);
    camera.y = drive.car.pose.rear.centre.y + CM(300);
    require(trundle_ground_heights(&scene, camera.x + step / 2, step, COLUMNS, heights));
    for (int32_t i = 0; i < ROWS; i++, camera.y -= Q16_RATIO(1, ROWS_A_METRE)) {
        draw_ground(heights);
        draw_train();
        board_write(row);
    }
}

int main(void) {
    require(trundle_prepare(&scene, &ground, &tractor, NULL, 0));
    require(trundle_train_prepare(&train, &scene, &trailer, 1, NULL, 0));
    lay_track_ahead_of(0);
    require(trundle_train_start(&train, 0, &drive));
    for (int32_t frame = 1; frame <= FRAMES; frame++) {
        lay_track_ahead_of(drive.car.pose.rear.centre.x);
        move();
        if (frame % FRAMES_A_PICTURE == 0) {
            draw();
        }
    }
    return 0;
}
