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
        install_packages "${program_lists[@]}"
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
