/* Bullet on a terrain, behind a C interface. It is handed the core's pose to start from, so it has
 * only to find the ground under each wheel. */
#ifndef BENCHMARK_BULLET_WORLD_H
#define BENCHMARK_BULLET_WORLD_H

#include <stdbool.h>
#include <trundle/trundle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The map must hold Q16.16 heights, and have its middle at the origin. */
void bullet_open(const trundle_height_map *map, const trundle_vehicle *vehicle);
void bullet_load(const trundle_surface_pose *pose);

/* A sixtieth of a second for a btRaycastVehicle, whose body is a box. */
void bullet_step(void);

/* Drops a thin cylinder onto the ground for each wheel. False if one meets nothing. */
bool bullet_sweep(void);

/* Where either left a wheel's centre: its x, y or z. */
float bullet_centre(int wheel, int axis);

#ifdef __cplusplus
}
#endif

#endif
