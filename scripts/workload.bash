# shellcheck shell=bash disable=SC2034,SC2154 # the scripts read these variables, and setup.bash sets others
# What soak and measure-mutants share: searching the programs that fixtures/workload/ generates.

# Each seed has one of these: ranks, threads in a rank, and schedules. A rank with threads is forked
# for each run, which takes ten times as long. From nine ranks, collectives use trees.
shapes=("2 1 120" "2 2 32" "3 1 120" "3 2 24" "4 1 80" "2 3 24" "3 1 120" "2 2 32" "2 1 120"
    "3 1 120" "2 2 32" "4 1 80" "9 1 12")
depth=1 # multiplies the schedules
search_options=(--jobs 1)

# Sets `themes` and `scratch`.
prepare_workload() {
    local needed
    for needed in bin/mpirepro tests/workload lib/mpirepro/instrumented; do
        [[ -e $build/$needed ]] || die "there is no $build/$needed; run scripts/test first"
    done
    mapfile -t themes < <("$build/tests/workload" list)
    scratch=$(mktemp -d)
    trap 'rm -rf -- "$scratch"' EXIT
}

# Sets `used_ms` to the processor time of all commands that have ended.
read_processor_time() {
    local user system part
    LC_ALL=C times >"$scratch/times"
    { read -r _ && read -r user system; } <"$scratch/times"
    used_ms=0
    for part in "$user" "$system"; do
        [[ $part =~ ([0-9]+)m([0-9]+).([0-9]{3}) ]]
        used_ms=$((used_ms + BASH_REMATCH[1] * 60000 + 10#${BASH_REMATCH[2]}${BASH_REMATCH[3]}))
    done
}

# search LIBRARY_FOLDER OPTION... -- PROGRAM...
# Sets `verdict` and `made`, the number of schedules, and leaves the text in $scratch/said.
search() {
    local status=0
    MPIREPRO_MINIMPI=$1 "$build/bin/mpirepro" explore --stall 60 "${search_options[@]}" "${@:2}" \
        </dev/null >"$scratch/said" 2>&1 || status=$?
    case $status in
    0) verdict=pass ;;
    1) verdict=fail ;;
    125) verdict=unknown ;;
    *) die "$(<"$scratch/said")" ;;
    esac
    made=0
    if [[ $(<"$scratch/said") =~ no\ failure\ in\ ([0-9,]+)|\(schedule\ ([0-9]+) ]]; then
        made=${BASH_REMATCH[1]//,/}${BASH_REMATCH[2]}
    fi
}

# search_workload LIBRARY_FOLDER THEME SEED OPTION...
# Also sets `lanes`. With every fifth seed, long messages go in pieces.
search_workload() {
    local ranks schedules
    read -r ranks lanes schedules <<<"${shapes[$3 % ${#shapes[@]}]}"
    MINIMPI_DIRECT_COPY=$(($3 % 5 != 4)) search "$1" -n "$ranks" --seed "$3" \
        --schedules $((schedules * depth)) "${@:4}" -- "$build/tests/workload" "$2" "$3" "$lanes"
}
