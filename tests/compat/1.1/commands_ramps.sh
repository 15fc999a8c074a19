#!/bin/sh
# Designed ground. Run it in an empty folder, with the programs on the PATH.
set -eux

# level_is LEVEL OPTION...: under a knife edge.
level_is() {
    level=$1
    shift
    trundle place --radius 0 "$@" >out
    awk -F , -v level="$level" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == "rear_y") column = i }
        NR == 2 { good = column && ($column - level) ^ 2 <= 0.00005 ^ 2 }
        END { exit !good }' out
}

printf '%s\n' 10,0 8,-25% 10,0 >grades.csv
level_is 49 --profile grades.csv --as grades --start-level 50 --at 14
level_is 2.25 --formula 'x^2/4' --at 3

cat >road.xml <<'XML'
<LandXML><Units><Metric linearUnit="meter"/></Units><Alignments><Alignment name="road"><Profile>
<ProfAlign name="low"><PVI>0 1</PVI><PVI>9 1</PVI></ProfAlign>
<ProfAlign name="high"><PVI>0 2</PVI><PVI>9 2</PVI></ProfAlign>
</Profile></Alignment></Alignments></LandXML>
XML
level_is 2 --profile road.xml --layer high --at 1

has_keys() {
    for name; do grep -q "\"$name\" *:" out; done
}

trundle fix --profile grades.csv --as grades --vehicles b85,b99 --hold 0..5 --transition curve \
    --out fixed.csv --plot fixed.pdf --title Ramp --paper A3 --scale 1:100 --format json >out
has_keys fixed reason unit greatest_cut greatest_fill read checks
has_keys changes station elevation curve_length grade_change cut fill was
[ "$(head -n 1 fixed.csv)" = 'Station (m),Elevation (m),Curve length (m)' ]
trundle check --profile fixed.csv --vehicle b85 --plot fixed.dxf
for layer in GROUND VEHICLE ENVELOPE; do grep -qx $layer fixed.dxf; done
trundle fix --profile grades.csv --as grades --vehicle b85 --transition straight --format text
