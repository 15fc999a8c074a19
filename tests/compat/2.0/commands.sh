#!/bin/sh
# The options, columns and members that release 2.0 added. Run it in an empty folder, with the
# programs on the PATH. kerb.xml is level, with an upright kerb of 0.25 m at east 4.
set -eux
here=$(dirname "$0")
kerb=$here/kerb.xml
rover=$here/rover.ini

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

exits 0 trundle place --surface "$kerb" --vehicle "$rover" --at 1,2
has_columns step tip_margin rocker bogie_left bogie_right \
    middle_left_east middle_left_north middle_left_elevation \
    middle_right_east middle_right_north middle_right_elevation \
    middle_left_contact_east middle_left_contact_north middle_left_contact_elevation \
    middle_right_contact_east middle_right_contact_north middle_right_contact_elevation
grep -q ',ok,0.125' out
mv out from-file
exits 0 trundle place --surface "$kerb" --at 1,2 --radius 0.125 --tyre-width 0.0625 --wheelbase 1 \
    --track 0.75 --point 0,0.25 --point 1,0.25 --suspension rocker-bogie --pivot 0.5,0.375 \
    --bogie 0.75,0.25 --middle-axle 0.5 --middle-track 0.875 --steering corners \
    --centre-of-mass 0.5,0.375 --max-rocker 0.5 --max-bogie 0.5
cmp out from-file
exits 0 trundle place --surface "$kerb" --at 1,2 --vehicle leo --suspension rocker --steering skid
exits 0 trundle place --wave 0.1 --at 1 --vehicle "$here/truck.ini" --suspension beam --tandem 1.5 \
    --steering front --turning-radius 10
has_columns middle_x middle_y middle_contact_x middle_contact_y bogie
for vehicle in osr refuse-truck; do exits 0 trundle vehicles $vehicle; done

printf '2,0\n4,0.5\n' >legs.csv
for form in points rises; do exits 0 trundle place --profile legs.csv --as $form --at 1; done
printf '2,0%%\n4,5%%\n' >legs.csv
exits 0 trundle place --profile legs.csv --as grades --at 1
printf '0,0,0\n4,0,2\n8,1,0\n' >legs.csv
exits 0 trundle place --profile legs.csv --as curves --at 1

printf 'east,north,heading\n1,2,0\n3.5,2,0\n' >poses.csv
exits 1 trundle check --surface "$kerb" --vehicle "$rover" --poses poses.csv --format json
grep -q '"verdict" *: *"blocked"' out
has_keys assumed reverses least_tip_margin
printf 'east,north\n0,2.6\n8,2.6\n' >wall.csv
exits 1 trundle check --walls wall.csv --side-margin 0.2 --vehicle "$rover" --poses poses.csv \
    --format json --plot swept.geojson
grep -q '"verdict" *: *"strikes"' out
grep -q '"least_side_clearance" *: *0.13' out
has_keys side side_margin
grep -q FeatureCollection swept.geojson
echo '{"type": "Polygon", "coordinates": [[[-9,-9], [400,-9], [0,400], [-9,-9]]]}' >site.geojson
exits 2 trundle check --walls site.geojson --vehicle "$rover" --poses poses.csv
exits 0 trundle check --walls site.geojson --enclosed --vehicle "$rover" --poses poses.csv

exits 0 trundle route --surface "$kerb" --vehicle "$rover" --from 1,1,0 --to 2,3 --no-reverse \
    --out route.csv
exits 0 trundle check --surface "$kerb" --vehicle "$rover" --poses route.csv
exits 0 cat route.csv
has_columns east north heading
exits 1 trundle route --surface "$kerb" --vehicle "$rover" --from 1,1,0 --to 20,20 --out none.csv
[ ! -e none.csv ]

exits 0 trundle map --surface "$kerb" --vehicle "$rover" --cell 1 --out map.asc
for name in ncols nrows xllcorner yllcorner cellsize NODATA_value; do grep -q "^$name " map.asc; done

exits 0 trundle fix --profile driveway --vehicle b85 --format json
has_keys steepest_grade_before steepest_grade_after label columns

for rounding in nearest down; do
    exits 0 trundle-compare --numbers q8.8,half,float,double --table 64,256 --rounding $rounding \
        --format csv
done
has_columns number table bits rounding max_error_um max_error_lsb overflows first_overflow \
    inputs_um table_um derivative_um root_um bisection_um method_um
exits 0 trundle-compare --numbers auto --max-error 1mm
printf 'a,sqrt\n4,2.001\n' >roots.csv
exits 1 trundle-compare --primitives --against roots.csv --max-error 1

for quality in auto best high medium low lowest; do
    exits 0 trundle-view --quality $quality --start 1 --size 64x36 --out view.png
done
exits 0 trundle-view --surface crossover --vehicle b99 --trailer caravan --at 15,4 \
    --articulation 10deg --size 64x36 --out view.png
