#!/bin/sh
# Every option and output column of release 1.0. Run it in an empty folder, with the programs on
# the PATH. Expected values come from the geometry of ramp.csv: level, a 3-4-5 slope, and level.
set -eux
here=$(dirname "$0")
ramp=$here/ramp.csv
car=$here/vehicle.ini

# exits STATUS COMMAND...: keeps the command's output in `out`.
exits() {
    expected=$1 status=0
    shift
    "$@" >out || status=$?
    [ "$status" = "$expected" ]
}

has_columns() {
    for name; do head -n 1 out | tr , '\n' | grep -qx "$name"; done
}

has_keys() {
    for name; do grep -q "\"$name\" *:" out; done
}

# first_row COLUMN VALUE [TOLERANCE]
first_row() {
    awk -F , -v name="$1" -v value="$2" -v tolerance="${3-0.00004}" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        NR == 2 { good = column && $column != "" && ($column - value) ^ 2 <= tolerance ^ 2 }
        END { exit !good }' out
}

begins() {
    head -c 200 "$1" | grep -aq "$2"
}

for program in trundle trundle-compare trundle-view; do
    exits 0 $program --help
    exits 0 $program --version
    exits 2 $program --no-such-option
done

# ---- trundle place, and the shared options ----

for solver in fast bisect; do
    exits 0 trundle place --profile "$ramp" --vehicle "$car" --at 4 --by centre --solver $solver
    first_row rear_y 3.625
    first_row front_x 6
    first_row front_y 5.125
    first_row rear_contact_x 4.3
    first_row pitch 0.643501
done
pose="at status rear_x rear_y front_x front_y rear_contact_x rear_contact_y front_contact_x
    front_contact_y pitch rear_spin front_spin clearance"
# shellcheck disable=SC2086
has_columns $pose
grep -q ',ok,' out
exits 0 trundle place --profile "$ramp" --vehicle "$car" --at 4 --format json
# shellcheck disable=SC2086
has_keys $pose wheels name x y z

exits 0 trundle place --profile "$ramp" --by contact --at 4.3 --format csv
first_row rear_x 4
exits 0 trundle place --profile "$ramp" --by contact --at 0
grep -q ',unreachable,' out
exits 0 trundle place --profile "$ramp" --by distance --at 3
first_row rear_x -17
first_row rear_spin 6
exits 0 trundle place --profile - --vehicle "$here/straight.ini" --at -10 --output-units in <"$ramp"
first_row clearance 5 0.001

exits 0 trundle place --wave 0.25,2,0.5 --wave 0.125 --at 1 --radius 0 --wheelbase 50cm --track 1 \
    --clearance 100mm --front-overhang 6in --rear-overhang 1ft
first_row rear_y 0.254802
exits 0 trundle place --profile "$ramp" --at 4 --no-spin
has_columns rear_spin front_spin
first_row rear_x 4
exits 0 trundle place --from 0 --to 0.001km --step 0.25m --out poses.csv
[ "$(wc -l <poses.csv)" = 6 ]

printf 'a;b;c\n9;9;9\n1;0,5;0\n2;;5\n3;1,5;10\n' >table.txt
exits 0 trundle place --profile table.txt --columns c,2 --units m,ft --decimal comma --rows 2-4 \
    --skip-missing --radius 0 --at 5
first_row rear_y 0.3048
for mark in auto point; do
    exits 0 trundle place --profile "$ramp" --decimal $mark --radius 0 --at 8
    first_row rear_y 6
done

# ---- What is built in ----

for name in classic b85 b99 lowboy rover; do
    trundle vehicles | grep -q "^$name"
    trundle vehicles $name >built-in.ini
    exits 0 trundle place --vehicle $name
    trundle place --vehicle built-in.ini | cmp - out
done
for name in crossing driveway hump stairs; do
    trundle grounds | grep -q "^$name"
    exits 0 trundle place --profile $name
    trundle grounds $name | trundle place --profile - | cmp - out
done

# ---- trundle check ----

exits 0 trundle check --profile "$ramp" --vehicle "$car" --from -15 --to -10 --format json
grep -q '"verdict" *: *"clear"' out
exits 1 trundle check --profile "$ramp" --vehicle "$car" --from -15 --to -10 --margin 0.3
for direction in forward backward both; do
    exits 1 trundle check --profile "$ramp" --vehicle "$car" --direction $direction --format json
    grep -q '"verdict" *: *"scrapes"' out
done
exits 1 trundle check --profile stairs --clearance 0.1 --max-step 0.1 --radius 0.05 --format json
grep -q '"verdict" *: *"blocked"' out
has_keys verdict least_clearance direction part station elevation body_x rear_x extra_ride_height \
    steepest pitch unit from to margin max_step drives scrapes walls height
for kind in svg png pdf; do
    exits 0 trundle check --profile hump --clearance 0.5 --format text --plot plot.$kind
done
begins plot.svg '<svg'
begins plot.png PNG
begins plot.pdf %PDF

# ---- trundle bake ----

exits 0 trundle bake --profile "$ramp" --vehicle "$car" --name ramp --out ramp.c
for name in ramp ramp_origin_x ramp_origin_y; do grep -qw $name ramp.c; done
exits 0 trundle bake --wave 0.5
grep -qw baked_scene out

# ---- trundle-compare ----

exits 0 trundle-compare --step 1 --format csv
errors="method poses max_error_lsb mean_error_lsb p99_error_lsb max_error_um mean_error_um
    p99_error_um worst_at max_tangency_lsb max_wheelbase_lsb mean_iterations ns_per_pose sinks
    other_roots refusals mpfr_shift_lsb input_rounding_lsb total_error_lsb error_at_0m_lsb
    error_at_16m_lsb error_at_64m_lsb error_at_128m_lsb error_at_256m_lsb error_at_1024m_lsb
    error_at_4096m_lsb error_at_30000m_lsb"
# shellcheck disable=SC2086
has_columns $errors
for method in fast bisect textbook-float textbook-double textbook-scan textbook-unmended; do
    grep -q "^$method," out
done
exits 0 trundle-compare --at 1 --format json
# shellcheck disable=SC2086
has_keys $errors
exits 0 trundle-compare --step 1 --format table --max-error 1 --report report.html
begins report.html '<html'
exits 0 trundle-compare --wheelbase 2 --against poses.csv --max-error 1
exits 1 trundle-compare --wheelbase 2.001 --against poses.csv --max-error 1
exits 0 trundle-compare --primitives --format csv
has_columns routine inputs bound_lsb max_error_lsb mean_error_lsb failures verdict worst_a worst_b
# The sweep takes minutes, so this shows only that the option is known.
exits 0 trundle-compare --primitives --exhaustive --help

# ---- trundle-view ----

view() {
    rm -f view.*
    exits 0 trundle-view --size 96x64 "$@"
}
view --backend auto --out view.png --camera chase --frames 2 --speed -1 --stats --panel --ghost
begins view.png PNG
view --backend headless --out view.gif --camera orbit --frames 3 --look 30,20 --zoom 2 --no-panel
begins view.gif GIF89a
view --out view.png --camera side --at 1 --paused --construction --round 2 --no-smoothing
begins view.png PNG
view --out view.png --profile "$ramp" --vehicle "$car" --worst
begins view.png PNG
# These need a screen, so again only that they are known.
exits 0 trundle-view --backend glfw --help
exits 0 trundle-view --backend kms --device ./card --help
