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
