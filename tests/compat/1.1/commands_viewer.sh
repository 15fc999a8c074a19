#!/bin/sh
# The options that release 1.1 adds to trundle-view. Run it in an empty folder, with the programs on
# the PATH.
set -eux

view() {
    rm -f view.png
    trundle-view --size 96x64 --no-smoothing --out view.png "$@"
    head -c 8 view.png | grep -aq PNG
}

view --camera side --pan 1,-0.5,0
printf 'east,north\n10,4\n11,4\n' >path.csv
view --surface yard --vehicle rover --path path.csv --along 0.5
for row in 1 2 3 4 5; do echo "0 0 0 0 0.0$row"; done >flat.txt
for value in worst best share; do
    trundle map --surface flat.txt --cell 1 --vehicle rover --value $value --out map.tif
    view --surface flat.txt --cell 1 --vehicle rover --drape map.tif --value $value
done
