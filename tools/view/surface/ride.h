/* Driving on a surface, with nothing drawn. */
#ifndef VIEW_SURFACE_RIDE_H
#define VIEW_SURFACE_RIDE_H

#include "lib/check/surface/passage.h"
#include "view/model/model.h"

static inline struct vector heading_vector(double radians) {
    return (struct vector){cos(radians), sin(radians)};
}

/* ---- ride.c: where a vehicle and its trailers are, and a step at a time to somewhere else ---- */

/* A status that the core does not have. */
enum { RIDE_AT_WALL = -1 };

/* Set the first two. It may be copied, to look ahead or to go back. */
struct ride {
    const struct passage_request *rules; /* the train, any walls, and the limits */
    struct kinematics how;               /* of that train */
    trundle_surface_train_drive drive;
    double steer; /* radians to the left */
    double spare; /* LSB still to go: less than one */
};

/* Starts it afresh, with its wheels turned as far as they were. `headings` may be NULL. */
trundle_status ride_start(struct ride *ride, const trundle_placement *at, const q16 *headings);

/* One moves at most a wheelbase, steered as it is. The other turns on the spot, if it can. After a
 * failure it is where it was. */
trundle_status ride_step(struct ride *ride, double metres);
trundle_status ride_turn(struct ride *ride, double radians);
bool ride_can_turn(const struct ride *ride);

/* Turns the front wheels towards a share of the lock, by at most another share of it. */
void ride_steer(struct ride *ride, double wanted, double most);

/* For passage_gap and passage_angle. */
struct passage_pose ride_pose(const struct ride *ride);
struct passage_gap ride_gap(const struct ride *ride, enum passage_side side);
struct vector ride_place(const struct ride *ride); /* of the rear axle, in plan */
double ride_wheelbase(const struct ride *ride);

/* Takes its pose at a progress along a course, if there is one. */
trundle_status ride_stand(struct ride *ride, const struct course *course, double progress);

/* Rolls each wheel as far as it goes in plan from one progress to another. So its spin at a place
 * is the same, however it came there. */
void ride_roll_wheels(struct ride *ride, const struct course *course, double from, double to);

/* Call after those, before it is driven again. */
void ride_resume(struct ride *ride);

/* Why a step or a pose failed, for a driver. */
const char *ride_obstacle(trundle_status status);

/* Where a ride has been, as a manoeuvre. Start from zero, and give it room for TRAIL_POSES. */
enum { TRAIL_POSES = 1 << 18 };
struct trail {
    struct course_pose *poses; /* a ring, in which the newest takes the place of the oldest */
    size_t made;
    struct course_pose now; /* which follows the last of them */
    double miss;            /* m by which the last of them missed the ride */
};

void trail_start(struct trail *trail, const struct ride *ride);

/* Call after each move. */
void trail_follow(struct trail *trail, const struct ride *ride);

/* ---- tour.c ----
 * The driver who takes over when nobody steers. It circles the middle of an area, looks a few
 * wheelbases ahead, and avoids scrapes and whatever would stop it. Where it finds no way on, it
 * goes round the other way. */

/* It may be copied. Lengths are metres, in plan. */
struct tour {
    struct vector middle;
    double radius;
    double sense;     /* 1 for anticlockwise, or -1 */
    double furthest;  /* the bearing from the middle that it has got round to */
    double stalled;   /* gone since then */
    bool was_stopped; /* in that */
    double wanted;    /* share of the lock */
    double to_plan;   /* still to go before it looks ahead again */
    double to_back;   /* still to go the other way, out of a dead end */
};

struct tour tour_from(const struct ride *ride, trundle_box area);

/* Goes at most an eighth of a wheelbase; negative tours in reverse. Returns why it could not. */
trundle_status tour_step(struct tour *tour, struct ride *ride, double metres);

/* Starts the ride at a level, clear place on the tour's circle, or failing that anywhere that it
 * can stand. False if no such place was found. */
bool tour_find_start(struct ride *ride, trundle_box area, q16 heading);

#endif
