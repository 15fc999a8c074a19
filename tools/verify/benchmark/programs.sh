# What tools/bench --programs times. Each job is a function whose name starts with time_. It runs in
# an empty folder, where it makes its input, with the programs under test first on the PATH.
# shellcheck shell=bash disable=SC2154 # tools/bench sets the options.

# figure WHAT VALUE TARGET: one row of the results. The last two carry their units.
figure() {
    printf '%-72s %12s %12s\n' "$@"
}

# timed WHAT TARGET COMMAND...: the least processor time of up to three runs, or of one that takes
# seconds. A verdict of 1 is no failure.
timed() {
    local what=$1 target=$2 TIMEFORMAT='%3U %3S' times='' spent started=$SECONDS
    shift 2
    for _ in 1 2 3; do
        spent=$({ time "$@" >output 2>errors || (($? == 1)); } 2>&1) || fail "$what: $(<errors)"
        times+=$spent$'\n'
        ((SECONDS - started < 3)) || break
    done
    figure "$what" "$(awk 'NF { print $1 + $2 }' <<<"$times" | sort -n | sed '1s/$/ s/; 1q')" "$target"
}

# has_ground FILE: whether $grounds holds that real ground. If not, it says so.
has_ground() {
    [[ -f $grounds/$1 ]] || { say "skipping $1, which --grounds does not hold" && false; }
}

run_jobs() {
    local job
    if [[ ! $bin ]]; then
        install_packages "${program_lists[@]}" "$root/tests/view/packages"
        configure "$folder/programs"
        build "$folder/programs"
        bin=$folder/programs/bin
    fi
    figure job measured target
    for job in $jobs; do
        rm -rf "$folder/job" && mkdir -p "$folder/job"
        (cd "$folder/job" && PATH=$bin:$PATH "time_$job")
    done
}

job_names() {
    compgen -A function time_ | sed 's/^time_//'
}

# ---- The jobs ----

time_start() {
    timed "Starting trundle" "0.022 s" trundle --version
}

# frame_times WHAT COMMAND...: a frame's time by the clock and on the processors, and how many times
# those of the bare fill they are. The first call is the bare fill.
frame_times() {
    local what=$1 printed clock spent quality
    printed=$("${@:2}") || fail "$what failed"
    clock=$(awk '/^frame time/ { print $3 }' <<<"$printed")
    spent=$(awk '/^processor time/ { print $3 }' <<<"$printed")
    quality=$(sed -n 's/^quality:/, at quality/p' <<<"$printed")
    : "${fill_clock:=$clock}" "${fill_spent:=$spent}"
    figure "$what$quality" "$clock ms" "${quality:+25 ms}"
    figure "  on the processors" "$spent ms" ""
    [[ $quality ]] || return 0
    figure "  in bare fills, by the clock" "$(awk "BEGIN { printf \"%.1f\", $clock / $fill_clock }")" 5
    figure "  in bare fills, on the processors" "$(awk "BEGIN { printf \"%.1f\", $spent / $fill_spent }")" ""
    figure "  triangles" "$(awk '/^triangles/ { print $2 }' <<<"$printed")" 20000
}

# In a window on an X server of its own, which draws in software, at default settings.
time_viewer() {
    local fill_clock='' fill_spent='' number
    local view=(trundle-view --backend glfw --size 1280x720 --frames 200 --stats)
    coproc server { exec Xvfb -displayfd 1 -screen 0 1280x720x24 -noreset -nolisten tcp 2>/dev/null; }
    # shellcheck disable=SC2064 # its number is known now
    trap "kill $server_PID" EXIT
    read -r number <&"${server[0]}" || fail "Xvfb did not start; install xvfb"
    export DISPLAY=:$number WAYLAND_DISPLAY=''
    frame_times "A frame that only fills the window" bench-fill
    frame_times "A frame of the classic sine" "${view[@]}"
    frame_times "A frame of the rover on the yard" "${view[@]}" --surface yard --vehicle rover
    has_ground marsyard_2022.tif || return 0
    frame_times "A frame of the rover on the Mars yard" "${view[@]}" --vehicle rover \
        --surface "$grounds/marsyard_2022.tif"
}

time_fix() {
    timed "Fixing the example driveway for two cars" "" \
        trundle fix --profile driveway --vehicles b85,b99 --margin 10mm --hold 13.. --out fixed.csv
}

time_formats() {
    timed "Finding the narrowest format for 1 mm on the classic sine" "2 s" \
        trundle-compare --numbers auto --max-error 1mm
}

# Loading a surface of each kind, and standing one car on it.
time_loading() {
    local file at
    awk 'BEGIN { print "ncols 2500\nnrows 2500\nxllcenter 0\nyllcenter 0\ncellsize 0.5"
        for (i = 0; i < 2500; i++) row = row sprintf("%.2f ", i / 100)
        for (i = 0; i < 2500; i++) print row }' >2500x2500.asc
    gdal_translate -q -co COMPRESS=DEFLATE -co TILED=YES 2500x2500.asc 2500x2500.tif
    gdal_translate -q -srcwin 0 0 50 50 -a_ullr 5e5 50 500050 0 -a_srs EPSG:32631 2500x2500.tif utm-50x50.tif
    gdal_translate -q -srcwin 0 0 1000 1000 -a_ullr 8.99 60.01 9.01 59.99 -a_srs EPSG:4326 \
        2500x2500.tif degrees-1000x1000.tif
    awk 'BEGIN { srand(1); for (i = 0; i < 100000; i++)
        printf "%.3f %.3f %.3f\n", rand() * 500, rand() * 500, rand() / 10 }' >100000-points.txt
    awk 'BEGIN { print "<LandXML><Units><Metric linearUnit=\"meter\"/></Units><Surfaces><Surface><Pnts>"
        for (i = 0; i < 501 * 501; i++) printf "<P id=\"%d\">%d %d %.3f</P>\n", i, i / 501, i % 501, sin(i) / 20
        print "</Pnts><Faces>"
        for (i = 0; i < 500 * 501; i++) if (i % 501 < 500) print "<F>" i, i + 1, i + 502, i + 501 "</F>"
        print "</Faces></Surface></Surfaces></LandXML>" }' >500000-triangles.xml
    for file in 2500x2500.{asc,tif} utm-50x50.tif degrees-*.tif 100000-points.txt 500000-triangles.xml; do
        case $file in utm*) at=500020,20 ;; degrees*) at=9,60 ;; *) at=20,20 ;; esac
        timed "loading $file" - trundle place --surface "$file" --at "$at"
    done
}

# 100,000 poses of a rover, spread over the yard.
write_poses() {
    awk 'BEGIN { print "east,north,heading"; srand(1); for (i = 0; i < 100000; i++)
        printf "%.4f,%.4f,%.4f\n", 2 + 16 * rand(), 2 + 16 * rand(), 6 * rand() - 3 }' >poses.csv
}

time_place() {
    write_poses
    timed "place, 100,000 poses" "0.75 s" trundle place --surface yard --vehicle rover --poses poses.csv
}

time_check() {
    local car=(--radius 0.3 --wheelbase 2.7 --track 1.5 --clearance 0.4 --path path.csv)
    awk 'BEGIN { srand(1); for (i = 1; i <= 201 * 801; i++)
        printf "%.4f%s", 0.01 * rand(), i % 801 ? " " : "\n" }' >gravel.txt
    printf 'east,north\n3.5,1\n7.5,1\n' >path.csv
    timed "check, 4 m of gravel on 1 cm cells" "1 s" trundle check --surface gravel.txt --cell 1cm "${car[@]}"
    awk 'BEGIN { for (i = 0; i < 281 * 201; i++)
        printf "%s%s", (i % 201 >= 160) * 1.8, i % 201 < 200 ? " " : "\n" }' >wall.txt
    printf 'east,north\n6.5,5\n7.4,12\n' >path.csv
    timed "check, clipping a wall 1.8 m high" "1 s" trundle check --surface wall.txt --cell 5cm "${car[@]}"
}

time_profile() {
    awk 'BEGIN { srand(1); for (i = 0; i < 1000000; i++)
        printf "%.3f,%.5f\n", i / 1000, 0.5 * sin(i / 10000) + 0.002 * rand() }' >rough.csv
    timed "check, a million points of a rough profile, on knife edges" "" \
        trundle check --profile rough.csv --vehicle b85
    timed "  on wheels" "" trundle check --profile rough.csv --vehicle b85 --radius 0.3
}

time_python() {
    write_poses
    figure "trundle.place from Python, over the core's own time" \
        "$(PYTHONPATH=$bin/../lib/python3/dist-packages /usr/bin/python3 \
            "$root/tools/verify/benchmark/from_python.py" "$bin/../core")" 1.2
}

time_map() {
    if has_ground marsyard_2022.tif; then
        timed "map of the Mars yard for the rover, at every heading" "4.5 s" \
            trundle map --surface "$grounds/marsyard_2022.tif" --vehicle rover --out map.asc
    fi
    if has_ground grid_map_course.png; then
        timed "map of grid_map_course.png for the rover, at every heading" "60 s" \
            trundle map --surface "$grounds/grid_map_course.png" --cell 0.02 --heights -0.5,1 \
            --vehicle rover --out map.asc
    fi
}

time_route() {
    timed "route into the example driveway, checked" "" \
        trundle route --surface crossover --vehicle b85 --from 5,3,0 --to 15,20,90deg
    if has_ground marsyard_2022.tif; then
        timed "route, 25 m across the Mars yard for leo, checked" "0.5 s" \
            trundle route --surface "$grounds/marsyard_2022.tif" --vehicle leo --from -12,-3,0 --to 12,4,0
    fi
}
