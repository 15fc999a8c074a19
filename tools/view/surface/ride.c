#include "view/surface/ride.h"

#include <string.h>

/* Radians, for a vehicle that can steer as tightly as it likes. */
#define WIDEST_LOCK 0.9

/* The poses of a trail are this many wheelbases apart, or as far round a turn on the spot. */
#define TRAIL_SPACING (1.0 / 16)

static const trundle_surface_train *train_of(const struct ride *ride) {
    return ride->rules->passage.train;
}

double ride_wheelbase(const struct ride *ride) {
    return to_metres(train_of(ride)->scene->vehicle.wheelbase);
}

struct vector ride_place(const struct ride *ride) {
    const trundle_placement *at = &ride->drive.car.pose.placement;
    return (struct vector){metres_of(at->x), -metres_of(at->z)};
}

trundle_status ride_start(struct ride *ride, const trundle_placement *at, const q16 *headings) {
    return trundle_surface_train_start(train_of(ride), at, headings, &ride->drive);
}

struct passage_pose ride_pose(const struct ride *ride) {
    struct passage_pose pose = {.car = ride->drive.car.pose};
    double headings[MAX_BODIES] = {metres_of(pose.car.placement.heading)};
    for (uint32_t i = 0; i < train_of(ride)->count; i++) {
        pose.trailers[i] = ride->drive.trailers[i];
        headings[1 + i] = metres_of(pose.trailers[i].heading);
    }
    pose.plan = kinematics_pose(&ride->how, ride_place(ride), headings);
    return pose;
}

struct passage_gap ride_gap(const struct ride *ride, enum passage_side side) {
    const struct passage_pose pose = ride_pose(ride);
    return passage_gap(&ride->rules->passage, &pose, side);
}

/* Keeps a move that the core has allowed, unless it goes further into a wall's margin. */
static trundle_status keep_move(struct ride *ride, const struct ride *moved,
                                trundle_status status) {
    if (status == TRUNDLE_OK && ride->rules->passage.walls != NULL) {
        const double gap = ride_gap(moved, PASSAGE_BESIDE).clearance;
        if (gap < ride->rules->margins[PASSAGE_BESIDE] &&
            gap < ride_gap(ride, PASSAGE_BESIDE).clearance) {
            return RIDE_AT_WALL;
        }
    }
    *ride = status == TRUNDLE_OK ? *moved : *ride;
    return status;
}

trundle_status ride_step(struct ride *ride, double metres) {
    const double wanted = ride->spare + metres * Q16_ONE;
    struct ride moved = *ride;
    moved.spare = wanted - trunc(wanted);
    return keep_move(ride, &moved,
                     trundle_surface_train_step(train_of(ride), &moved.drive, (q16)wanted,
                                                (q16)(ride->steer * Q16_ONE)));
}

bool ride_can_turn(const struct ride *ride) {
    return train_of(ride)->scene->vehicle.steering != TRUNDLE_STEER_FRONT &&
           train_of(ride)->count == 0;
}

trundle_status ride_turn(struct ride *ride, double radians) {
    struct ride moved = *ride;
    moved.steer = 0;
    return keep_move(
        ride, &moved,
        trundle_surface_drive_turn(train_of(ride)->scene, &moved.drive.car, nearest_q16(radians)));
}

void ride_steer(struct ride *ride, double wanted, double most) {
    const double limit = ride->rules->limits[0][PASSAGE_STEER];
    const double lock = limit < metres_of(TRUNDLE_MAX_DRIVE_STEER) ? limit : WIDEST_LOCK;
    ride->steer = fmin(fmax(wanted * lock, ride->steer - most * lock), ride->steer + most * lock);
}

trundle_status ride_stand(struct ride *ride, const struct course *course, double progress) {
    const struct course_pose plan = course_at(course, progress);
    const struct passage_pose pose = passage_stand(&ride->rules->passage, &plan);
    if (pose.status == TRUNDLE_OK) {
        ride->drive.car.pose = pose.car;
        memcpy(ride->drive.trailers, pose.trailers, sizeof pose.trailers);
    }
    return pose.status;
}

/* In one steady move. A steered wheel that is off the turning line also goes sideways. */
static void roll_body(struct ride *ride, size_t body, const struct course_pose *from,
                      const struct course_pose *to) {
    const struct passage *passage = &ride->rules->passage;
    const struct passage_body shape = passage_body(passage, body);
    const double turn = remainder(to->headings[body] - from->headings[body], 2 * M_PI);
    const double ahead = dot(minus(to->axles[body], from->axles[body]),
                             heading_vector(from->headings[body] + turn / 2));
    int64_t *spins = body == 0 ? ride->drive.car.spins : ride->drive.spins[body - 1];
    ride->drive.car.distance += body == 0 ? nearest_q16(ahead) : 0;
    for (size_t i = 0; i < shape.wheel_count; i++) {
        const bool steers = body == 0 && !ride->how.skids && i / 2 != MIDDLE_AXLE;
        const double lever = (i / 2 == FRONT_AXLE ? shape.length : 0) - ride->how.turning_line;
        const double forward = ahead + (i % 2 == 0 ? -turn : turn) * shape.track / 2;
        const double gone = copysign(hypot(forward, steers ? lever * turn : 0), forward);
        const double radius = passage_wheel_radius(passage, body, i);
        spins[i] += radius > 0 ? llround(gone / radius * Q16_ONE) : 0;
    }
}

void ride_roll_wheels(struct ride *ride, const struct course *course, double from, double to) {
    while (from != to) {
        const struct course_pose before = course_at(course, from);
        from = to > from ? fmin(floor(from) + 1, to) : fmax(ceil(from) - 1, to);
        const struct course_pose after = course_at(course, from);
        for (size_t body = 0; body < ride->how.body_count; body++) {
            roll_body(ride, body, &before, &after);
        }
    }
}

void ride_resume(struct ride *ride) {
    trundle_placement at = ride->drive.car.pose.placement;
    q16 headings[TRUNDLE_MAX_TRAILERS];
    for (uint32_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        headings[i] = ride->drive.trailers[i].heading;
    }
    ride->steer = 0;
    at.steer = 0;
    (void)ride_start(ride, &at, headings); /* it stands there already */
}

const char *ride_obstacle(trundle_status status) {
    static const struct {
        trundle_status status;
        const char *text;
    } obstacles[] = {{RIDE_AT_WALL, "a wall is in the way"},
                     {TRUNDLE_OFF_SURFACE, "the surface ends there"},
                     {TRUNDLE_STEEP, "the ground is too steep there"},
                     {TRUNDLE_JACKKNIFE, "a trailer has jack-knifed"},
                     {TRUNDLE_STEP_TOO_HIGH, "a wheel has met a step that is too high to climb"},
                     {TRUNDLE_TILTED, "it would tilt past its limit"},
                     {TRUNDLE_TIPS, "it would tip over"},
                     {TRUNDLE_JOINT_AT_LIMIT, "its suspension is at the end of its travel"}};
    for (size_t i = 0; i < COUNT(obstacles); i++) {
        if (obstacles[i].status == status) {
            return obstacles[i].text;
        }
    }
    return trundle_status_text(status);
}

void trail_start(struct trail *trail, const struct ride *ride) {
    trail->poses[0] = trail->now = ride_pose(ride).plan;
    trail->made = 1;
    trail->miss = 0;
}

/* The middle of the line that the vehicle turns about. */
static struct vector turning_point(const struct kinematics *how, const struct course_pose *pose) {
    return plus(pose->axles[0], scaled(heading_vector(pose->headings[0]), how->turning_line));
}

/* The core's poses are rounded, so from one to the next would seem to slide, or to steer past the
 * lock. This makes the steady move that comes nearest instead. What it lacks, the next makes up. */
static struct course_pose move_towards(const struct ride *ride, const struct course_pose *from,
                                       const struct course_pose *to) {
    const struct kinematics *how = &ride->how;
    const struct vector chord = minus(turning_point(how, to), turning_point(how, from));
    const double turn = remainder(to->headings[0] - from->headings[0], 2 * M_PI);
    const double midway = from->headings[0] + turn / 2;
    const double length =
        dot(chord, heading_vector(midway)) * (turn != 0 ? turn / 2 / sin(turn / 2) : 1);
    const double lock = fmin(ride->rules->limits[0][PASSAGE_STEER], M_PI_2);
    const double most = 0.9999 * fabs(length) * tan(lock) / (how->drawbars[0] - how->turning_line);
    if (how->turns_on_the_spot && fabs(turn) > most + 1e-3) {
        return kinematics_move(how, from, how->skids ? length : 0, turn);
    }
    return kinematics_move(how, from, length, fmin(fmax(turn, -most), most));
}

/* How far its two ends are from those of another pose. */
static double apart(const struct course_pose *a, const struct course_pose *b) {
    return fmax(norm(minus(a->axles[0], b->axles[0])), norm(minus(a->front, b->front)));
}

/* A pose is kept when it is far enough on, where the vehicle turned back, and where one steady move
 * no longer fits. */
void trail_follow(struct trail *trail, const struct ride *ride) {
    const struct course_pose here = ride_pose(ride).plan;
    const struct course_pose *last = &trail->poses[(trail->made - 1) % TRAIL_POSES];
    const double spacing = TRAIL_SPACING * ride_wheelbase(ride);
    const double gone = apart(last, &trail->now);
    struct course_pose next = move_towards(ride, last, &here);
    const bool has_changed = apart(last, &here) < gone - spacing / 256 ||
                             apart(&next, &here) > trail->miss + spacing / 128;
    if (gone > spacing || (gone > spacing / 64 && has_changed)) {
        trail->poses[trail->made++ % TRAIL_POSES] = trail->now;
        next = move_towards(ride, &trail->now, &here);
        trail->miss = apart(&next, &here);
    }
    trail->now = next;
}
