/* The findings along a path as phrases, for the terminal and the drawing alike. */
#ifndef CLI_ROUTE_WORDS_H
#define CLI_ROUTE_WORDS_H

#include "cli/route/findings.h"

/* "nose", "belly" or "tail"; and the same with its trailer's number. */
const char *route_part_name(const struct route_findings *findings, const struct route_gap *gap);
struct phrase route_part_phrase(const struct route_findings *findings, const struct route_gap *gap);

/* "east 15.200 m, north 8.000 m", of a point of the core's. */
struct phrase plan_phrase(const struct route_findings *findings, struct vector3 point);

/* "12.300 m along the path" */
struct phrase along_phrase(const struct route_findings *findings, double progress);

/* Its name in JSON, and in a sentence. */
const char *route_angle_name(enum route_angle angle);

/* Whether it applies to this vehicle. */
bool route_has_angle(const struct route_findings *findings, enum route_angle angle);

/* "31.2° of 35.0°", or "31.2°" where there is no limit. */
struct phrase peak_phrase(const struct route_findings *findings, enum route_angle angle);

/* The verdict's reason in a sentence. */
struct phrase route_reason_phrase(const struct route_findings *findings);

struct phrase route_lift_phrase(const struct route_findings *findings);

/* What was read. */
struct phrase route_surface_phrase(const struct route_findings *findings);
struct phrase route_path_phrase(const struct route_findings *findings);

#endif
