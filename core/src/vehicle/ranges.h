/* The ranges of vehicle.h, which hold on every ground. */
#ifndef TRUNDLE_VEHICLE_RANGES_H
#define TRUNDLE_VEHICLE_RANGES_H

#include "../../include/trundle/status.h"
#include "../../include/trundle/vehicle.h"

trundle_status trundle_check_vehicle(const trundle_vehicle *vehicle);

/* Describes a trailer as a vehicle whose wheelbase reaches its coupling, and checks that. */
trundle_status trundle_check_trailer(const trundle_trailer *trailer, trundle_vehicle *as_vehicle);

#endif
