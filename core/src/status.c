#include "../include/trundle/status.h"
#include "fixed/compiler.h"

/* In the order of their values, end to end, which spares a table of pointers. */
static const char texts[] =
    "ok\0"
    "the wheel cannot touch there\0"
    "too near +-32768 m\0"
    "a pointer is NULL\0"
    "scene not prepared\0"
    "radius must be 0 to 20 m\0"
    "wheelbase must be 0.01 to 500 m\0"
    "track must be 0 to 500 m\0"
    "underside needs 2+ points, tail first, within 1000 m\0"
    "more than 4 waves\0"
    "wave amplitude over 50 m\0"
    "wavenumber over 50 rad/m\0"
    "wave slope over 8\0"
    "fewer than 2 stations\0"
    "stations out of order\0"
    "profile too long\0"
    "too few pieces\0"
    "max_slope must be in (0, 16], max_curvature (0, 1600]\0"
    "not this scene's pose\0"
    "no underside\0"
    "radius 0 has no spin\0"
    "the wheel cannot reach the ground\0"
    "a coupling must be 0.01 to 500 m ahead of its axle, and a hitch within 500 m\0"
    "more than 3 trailers\0"
    "the heights' form, scale, spacing or count is out of range\0"
    "width must be 0 to 500 m\0"
    "distance out of range\0"
    "the surface is too steep to rest on\0"
    "off the surface\0"
    "a trailer has jack-knifed\0"
    "steer must be within 90 degrees, or 80 to drive\0"
    "a vehicle may span 4096 cells, and its radius 512\0"
    "on a surface, a vehicle's lengths must be within 64 m\0"
    "on a surface, track must be at least 0.01 m\0"
    "only waves and profiles can be baked\0"
    "the mesh's points, triangles or index are out of range\0"
    "a tyre's width needs .tyre = &trundle_wide_tyre, and must fit the track\0"
    "the suspension or steering cannot be built with these sizes\0"
    "a limit must not be negative\0"
    "the vehicle has no centre of mass\0"
    "a step is too high to climb\0"
    "the vehicle tilts past its limit\0"
    "the vehicle tips over\0"
    "a joint of the suspension is at its limit\0"
    "the underside is too near the ground\0"
    "unknown status";

COMPACT const char *trundle_status_text(trundle_status status) {
    const char *text = texts;
    for (trundle_status known = TRUNDLE_OK; known != status && known <= TRUNDLE_SCRAPES; text++) {
        known += *text == '\0';
    }
    return text;
}
