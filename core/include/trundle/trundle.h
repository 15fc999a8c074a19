/* trundle rests a wheeled vehicle on uneven ground, in integer arithmetic alone.
 *
 * Describe a ground and a vehicle, prepare a scene from them once, then place the car anywhere.
 * x runs forward, y up and z across. Lengths are metres and angles radians, both in Q16.16.
 *
 * The caller owns all memory. Every result is a pure function of the scene and the position, so
 * threads may share a scene, though not an odometer. Unless a call returns TRUNDLE_OK, its result
 * is left untouched. */
#ifndef TRUNDLE_TRUNDLE_H
#define TRUNDLE_TRUNDLE_H

#include "bake.h"
#include "car.h"
#include "drive.h"
#include "ground.h"
#include "height_map.h"
#include "heights.h"
#include "mesh.h"
#include "path.h"
#include "q16.h"
#include "scene.h"
#include "status.h"
#include "surface.h"
#include "surface_train.h"
#include "train.h"
#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_VERSION_MAJOR 2
#define TRUNDLE_VERSION_MINOR 0
#define TRUNDLE_VERSION_PATCH 0
#define TRUNDLE_VERSION                                                                            \
    (TRUNDLE_VERSION_MAJOR * 10000 + TRUNDLE_VERSION_MINOR * 100 + TRUNDLE_VERSION_PATCH)

/* The TRUNDLE_VERSION that the library was built with. */
uint32_t trundle_version(void);

#ifdef __cplusplus
}
#endif

#endif
