#!/bin/sh
# The comparator on a surface, and the check of a path.
set -eu

# Each name is a member of the JSON.
has_members() {
    json=$1
    shift
    for name; do
        echo "$json" | grep -q "\"$name\":"
    done
}

has_members "$(trundle-compare --surface yard --vehicle rover --samples 10 --format json)" \
    method poses max_error_lsb worst_east worst_north worst_heading worst_steer \
    max_tangency_lsb max_depth_lsb max_shape_lsb max_clearance_lsb \
    ok steep off sinks broken_promises
trundle-compare --surface yard --vehicle rover --at 10,4 --format csv | grep -q '^fitted-plane,'

printf 'east,north\n15,5\n15,9\n' > square.csv
printf '{"type": "LineString", "coordinates": [[15, 14], [15, 15]]}' > line.geojson
trundle check --surface crossover --vehicle b85 --path line.geojson --plot plan.svg | grep -q ^clear
has_members "$(trundle check --surface crossover --vehicle b85 --path square.csv --margin 0.2 \
    --max-step 0.1 --format json || [ $? = 1 ])" \
    verdict reason least_clearance part body body_x body_left east north elevation direction \
    station rear_x rear_north heading steer warnings caveat extra_ride_height steepest pitch \
    greatest articulation tilt twist angle limit steep unit from to margin max_step departure \
    vehicle read file description path format points drives scrapes walls
