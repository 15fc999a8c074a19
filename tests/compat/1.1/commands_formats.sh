#!/bin/sh
# The options for files and vehicles that release 1.1 adds. Run it in an empty folder.
set -eux
here=$(dirname "$0")

# first_row COLUMN VALUE
first_row() {
    awk -F , -v name="$1" -v value="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        NR == 2 { good = column && $column != "" && ($column - value) ^ 2 <= 0.0002 ^ 2 }
        END { exit !good }' out
}

printf 'Station (ft),Rise (ft)\n1+00,0\n1+20,2\n' >slope.csv
trundle place --profile slope.csv --as points --radius 0 --at 1+10 --output-units ft >out
first_row rear_y 1
trundle place --profile slope.csv --as points --radius 0 --at 1+30 --ends extend >out
first_row rear_y 0.9144
trundle place --profile slope.csv --as points --radius 0 --at 1+30 --ends level >out
first_row rear_y 0.6096

# The other choices of --as are curves, grades and rises.

trundle place --wave 0 --at 0 --vehicle "$here/brochure.ini" >out
first_row rear_y 0.3032
first_row clearance 0.15
trundle place --wave 0 --at 0 --vehicle "$here/trailer.ini" --trailer "$here/trailer.ini" \
    --trailer "$here/trailer.ini" >out
first_row trailer1_x -5.125
first_row trailer1_y 0.25
first_row trailer1_pitch 0
first_row trailer1_spin -20.5
first_row trailer2_x -10.125
first_row trailer2_y 0.25
first_row trailer2_pitch 0
first_row trailer2_spin -40.5
first_row trailer3_x -15.125
first_row trailer3_y 0.25
first_row trailer3_pitch 0
first_row trailer3_spin -60.5
trundle place --wave 0 --at 0 --tyre 200/50R16 --front-radius 0.3032 --wheelbase "8'-11\"" \
    --width 1.8 --height 1.5 --hitch -1,0.4 --max-steer 30deg --max-tilt 0.5 --max-twist 5deg \
    --clearance 0.2 --front-overhang 1 --rear-overhang 1 --approach-angle 45deg \
    --departure-angle 45deg >out
first_row front_x 2.7178

trundle vehicles "$here/brochure.ini" --angles >out
grep -q 'approach angle *15.0 deg' out

trundle check --profile slope.csv --as points --ends extend --clearance 1 --format json >out
for member in '"station_unit": "ft"' '"level_unit": "ft"' '"lowest": 0' '"highest": ' '"ends": "extend"'; do
    grep -q "$member" out
done
