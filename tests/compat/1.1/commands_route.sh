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
