#!/bin/sh
# The options, columns and members that release 1.1 added to `trundle check` along a line. Run it in
# an empty folder, with the programs on the PATH.
set -eux

# gives STATUS OPTION...: keeps the check's output in `out`.
gives() {
    expected=$1
    shift
    if trundle check "$@" >out; then [ "$expected" = 0 ]; else [ $? = "$expected" ]; fi
}

members() {
    for member; do grep -q "\"$member\" *:" out; done
}

printf 'Station,Floor,Soffit\n0,0,2\n10,0,2\n20,2,4\n' >basement.csv
set -- basement.csv --columns 1,2 --radius 0 --wheelbase 2 --clearance 0.5

gives 1 "$@" --height 1.9 --ceiling basement.csv --ceiling-columns 1,3 --headroom 0.2 --format json
grep -q '"verdict" *: *"strikes"' out
members reason warnings caveat body least_headroom ceiling headroom strikes vehicle read

gives 1 "$@" --max-grade 1:8 --max-sag 10% --max-crest 10% --min-transition 2 --format json
grep -q '"verdict" *: *"breaks"' out
grep -q '"rule" *: *"max_grade"' out
grep -q '"rule" *: *"max_sag"' out
members breaches grade limit

printf 'radius = 0.1\ncoupling = 0.3, 0.2\npoint = 0, 0.1\npoint = 0.3, 0.1\n' >cart.ini
gives 1 "$@" --hitch -0.5,1 --trailer cart.ini --format json
grep -q '"body" *: *"trailer1"' out
members out_of_reach

gives 2 hump missing.csv --vehicles b85,b99 --format csv
for column in profile vehicle verdict least_clearance least_headroom body part station direction \
    extra_ride_height unit reason read note warning caveat error; do
    head -n 1 out | tr , '\n' | grep -qx $column
done
grep -q '^missing.csv,b99,error,' out
gives 2 hump missing.csv --vehicles b85 --format json
members profile error
gives 0 "$@" --format table
