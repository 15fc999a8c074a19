# What the scripts in tools and .ci share: installing packages, and building.
# Everything here writes to standard error, which leaves standard output to the programs.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
# shellcheck disable=SC2034 # The scripts that build all three programs read it.
program_lists=("$root"/tools/{.,cli,gis,view}/packages)

say() {
    echo "trundle: $*" >&2
}

fail() {
    say "$@"
    exit 2
}

# The names in some package lists: one a line, and # starts a comment.
listed_in() {
    sed 's/#.*//' "$@" | xargs -r -n 1 | sort -u
}

# Those of the names on standard input that no installed package has or provides.
not_installed() {
    grep -vxFf <(dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' |
        sed -n 's/^installed //p' | tr , '\n' | awk 'NF { print $1 }') || true
}

apt_as_root() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600 "$@")
    if ((EUID != 0)); then
        command=(sudo "${command[@]}")
    fi
    "${command[@]}" </dev/null >&2
}

apt_offers() {
    apt-get --simulate --no-install-recommends install "$@" >/dev/null 2>&1
}

# Installs what is missing from some package lists. A package that this system does not offer, such
# as a PC's cross compiler on a Pi, is left to whatever needs it to report.
install_packages() {
    local missing offered=() package
    if ! command -v apt-get >/dev/null; then
        say "this system has no apt, so nothing is installed; docs/install.md lists what is needed"
        return
    fi
    mapfile -t missing < <(listed_in "$@" | not_installed)
    ((${#missing[@]})) || return 0
    say "installing with apt-get: ${missing[*]}"
    if ((EUID != 0)) && ! { command -v sudo >/dev/null && sudo true; }; then
        fail "that needs root, and sudo is missing or refused. As root, run:" \
            "apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    fi
    apt_as_root update || say "apt-get update failed; going on with the lists that apt has"
    if ! apt_offers "${missing[@]}"; then
        for package in "${missing[@]}"; do
            if apt_offers "$package"; then
                offered+=("$package")
            else
                say "apt cannot install $package here; going on without it"
            fi
        done
        missing=("${offered[@]}")
    fi
    apt_as_root install -y --no-remove --no-install-recommends "${missing[@]}" ||
        fail "apt-get failed, for the reason above"
}

# One job a core, but no more than one for each 400 MB of memory: a Pi Zero 2 has four cores and
# 512 MB. CMAKE_BUILD_PARALLEL_LEVEL overrides it.
job_count() {
    local jobs cores
    jobs=$(awk '/^MemTotal:/ { print int($2 / 400000) }' /proc/meminfo)
    cores=$(nproc)
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs < 1 ? 1 : jobs < cores ? jobs : cores))}"
}

# configure FOLDER [CMAKE-OPTION]...; a folder that is already configured keeps its other settings.
configure() {
    local folder=$1
    shift
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$root" -B "$folder" "$@" >/dev/null || fail "CMake failed, for the reason above"
}

# build FOLDER [TARGET]...
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(job_count)" --target "${@:-all}" >&2 ||
        fail "the build failed, for the reason above"
}
