#!/bin/sh
# Surfaces: the options and columns of place, map and bake.
set -eu

# Each name is a column of the table, and a member of the JSON.
has_columns() {
    options=$1
    shift
    # shellcheck disable=SC2086
    header=$(trundle place $options | head -n 1)
    # shellcheck disable=SC2086
    json=$(trundle place $options --format json)
    for name; do
        echo ",$header," | grep -q ",$name,"
        echo "$json" | grep -q "\"$name\":"
    done
}

printf '0 0 0\n0 0.1 0\n0 0 0\n' > bump.txt
printf 'east,north,heading,steer,trailer1_heading\n10,4,0.5,0.1,0.4\n' > poses.csv
printf 'radius = 0.05\ntrack = 0.2\ncoupling = 0.3, 0.05\n' > cart.ini
cat > site.xml <<'END'
<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="design"><Definition>
<Pnts><P id="1">0 0 1</P><P id="2">0 9 1</P><P id="3">9 0 1</P></Pnts><Faces><F>1 2 3</F></Faces>
</Definition></Surface></Surfaces></LandXML>
END

has_columns "--surface yard --vehicle rover --at 10,4 --heading 30deg --steer 0.2" \
    east north heading status elevation pitch roll twist clearance \
    rear_left_east rear_left_north rear_left_elevation \
    rear_right_east rear_right_north rear_right_elevation \
    front_left_east front_left_north front_left_elevation \
    front_right_east front_right_north front_right_elevation \
    rear_left_contact_east rear_left_contact_north rear_left_contact_elevation \
    rear_right_contact_east rear_right_contact_north rear_right_contact_elevation \
    front_left_contact_east front_left_contact_north front_left_contact_elevation \
    front_right_contact_east front_right_contact_north front_right_contact_elevation
has_columns "--surface yard --vehicle rover --hitch -0.1,0.05 --trailer cart.ini --poses poses.csv" \
    trailer1_east trailer1_north trailer1_elevation trailer1_heading trailer1_pitch trailer1_roll
trundle place --surface crossover --vehicle b85 --at 15,4 | grep -q ',ok,'
trundle place --surface site.xml --layer design --vehicle rover --at 2,2 | grep -q ',ok,1.06'
trundle place --surface bump.txt --cell 1 --vehicle rover --at 5,5 2> /dev/null | grep -q ',off,'

for value in worst best share; do
    trundle map --surface bump.txt --cell 1 --vehicle rover --headings 4 --value $value \
        --margin 1mm --out map.asc
    grep -q '^ncols 3' map.asc
done
trundle map --surface bump.txt --cell 1 --vehicle rover --out map.tif
trundle map --surface bump.txt --cell 1 --vehicle rover --out map.png
test -s map.tif
test -s map.png

# A grey PNG of 2 by 2 pixels.
{
    printf '\211\120\116\107\015\012\032\012\000\000\000\015\111\110\104\122\000\000\000\002'
    printf '\000\000\000\002\010\000\000\000\000\127\335\122\370\000\000\000\004\147\101\115'
    printf '\101\000\000\261\217\013\374\141\005\000\000\000\016\111\104\101\124\170\234\143'
    printf '\140\370\317\320\340\000\000\005\102\001\300\160\066\066\326\000\000\000\000\111'
    printf '\105\116\104\256\102\140\202'
} > grey.png
for bits in 32 16 8; do
    trundle bake --surface grey.png --cell 1 --heights 0,2.5 --bits $bits --name site > site.c
    for name in map vehicle origin_east origin_north origin_elevation; do
        grep -q " site_$name = " site.c
    done
done
