/* A vehicle from its INI file and the options that override it. */
#ifndef COMMON_VEHICLE_H
#define COMMON_VEHICLE_H

#include "common/text_file.h"
#include "lib/scene/request.h"

enum { VEHICLE_MAX_POINTS = 1000 };

/* In metres, unrounded. The underside is an outline, or straight at `clearance`, or absent. */
struct vehicle {
    char name[128];
    struct given_length radius, wheelbase, track, clearance, front_overhang, rear_overhang;
    trundle_point underside[VEHICLE_MAX_POINTS];
    uint32_t underside_count;
};

/* Fills a zeroed vehicle with what the file says. */
bool vehicle_read(struct text_file *file, struct vehicle *vehicle);

/* The request's vehicle, complete: a straight underside has become an outline. */
bool vehicle_load(const struct request *request, struct vehicle *vehicle);

/* Points into `vehicle`. */
trundle_vehicle vehicle_rounded(const struct vehicle *vehicle);

/* Checks one of the vehicle's lengths, by its option's name. The message starts with `where`. */
bool vehicle_check_length(const char *where, size_t line, const char *name, struct decimal metres);

#endif
