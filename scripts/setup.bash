# shellcheck shell=bash
# What the scripts share: installing packages and building. It prints to standard error only.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build
may_install=true
arguments=()

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Takes out the options that all scripts have, and leaves the rest in `arguments`.
# The help text is the comment that opens the script.
read_options() {
    local argument
    for argument; do
        case $argument in
        --no-install) may_install=false ;;
        -h | --help) sed -n '2,/^[^#]/s/^# \?//p' "$0" && exit ;;
        *) arguments+=("$argument") ;;
        esac
    done
}

# The Debian packages for each purpose: build, test, slurm, lint, bench or fuzz.
packages_for() {
    local purpose
    for purpose; do
        case $purpose in
        build)
            printf '%s\n' g++ cmake ninja-build make pkg-config patch gdb libfmt-dev \
                libcli11-dev nlohmann-json3-dev libtomlplusplus-dev libdw-dev libre2-dev libgumbo-dev
            boost_package
            ;;
        test) printf '%s\n' catch2 chromium git jq libxml2-utils openmpi-bin libopenmpi-dev mpich libmpich-dev ;;
        slurm) printf '%s\n' slurmctld slurmd slurm-client munge iproute2 ;;
        lint) printf '%s\n' clang-format-19 clang-tidy-19 shellcheck jq ;;
        bench) printf '%s\n' time ;;
        fuzz) printf '%s\n' clang-19 libclang-rt-19-dev ;;
        esac
    done
}

# Nothing if Boost is new enough. Debian 12's libboost-dev is 1.74, without Boost.Process v2.
boost_package() {
    if [[ -e /usr/include/boost/process/v2/process.hpp ]]; then
        return
    elif grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
        echo libboost1.81-dev
    else
        echo libboost-dev
    fi
}

require_packages() {
    local packages package missing=() as_root=()
    mapfile -t packages < <(packages_for "$@")
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so nothing is checked or installed. The needs are" \
            "Linux, Boost 1.81 or later, and what Debian calls: ${packages[*]}" >&2
        return
    fi
    for package in "${packages[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Missing packages: ${missing[*]}" >&2
    local by_hand="apt-get install ${missing[*]}"
    $may_install || die "to install them, run as root: $by_hand"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "there is no sudo; run as root: $by_hand"
        as_root=(sudo)
    fi
    # One unreachable source fails the update, though the packages may come from another.
    "${as_root[@]}" apt-get -q update >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -q install --yes --no-remove --no-install-recommends "${missing[@]}" >&2 ||
        die "the installation failed. If it has to remove a package, such as an older Boost," \
            "that is your decision; run as root: $by_hand"
}

# Options that are not given keep their values, so no script undoes the work of another.
configure() {
    local generator=(-G Ninja)
    [[ ! -e $build/CMakeCache.txt ]] || generator=()
    cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2 ||
        die "configuring $build failed"
}

build_target() {
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$1" >&2 ||
        die "the build failed"
}
