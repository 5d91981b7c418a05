# shellcheck shell=bash
# The part of scripts/bench that measures mpirepro. It records its samples as the other part does.
# shellcheck disable=SC2154 # the settings and folders come from scripts/bench

search_schedules=4000

build_harness_subjects() {
    local library
    require_packages bench
    build_target reproduce
    for library in "${libraries[@]}"; do
        "$(tool mpicc "$library")" -O2 "$root/fixtures/programs/collector.c" -o "$work/collector-$library"
    done
    "$(tool mpicc minimpi)" -O2 -g "$root/harness/bench/stencil.c" -o "$work/stencil"
}

# Records the command's time, and the memory of its largest process. It must end with STATUS.
sample() { # ROW COLUMN STATUS COMMAND...
    local row=$1 column=$2 expected=$3 status=0 start_us=${EPOCHREALTIME/./}
    shift 3
    /usr/bin/time -q -f %M -o memory "$@" </dev/null >output 2>&1 || status=$?
    printf 'harness\t%s\t%s\t\t%s\n' "$row" "$column" "$((${EPOCHREALTIME/./} - start_us))000" \
        "$row memory" "$column" "$(<memory)" >>"$samples"
    ((status == expected)) || die "$* ended with status $status: $(tail -n 5 output)"
}

measure_search() {
    local cores one_core library launch
    cores=$(first_two_cores) one_core=(taskset -c "${cores%,*}")
    local search=(mpirepro explore -n 4 --schedules "$search_schedules" -- "$work/collector-minimpi")
    sample search one 0 "${one_core[@]}" "${search[@]}"
    sample search two 0 taskset -c "$cores" "${search[@]}"
    # What the machine gives to two searches that share nothing.
    # shellcheck disable=SC2016 # for the inner shell
    sample search apart 0 bash -c 'taskset -c "${0%,*}" "$@" & taskset -c "${0#*,}" "$@" && wait $!' \
        "$cores" "${search[@]}"
    sample search exhaustive 0 "${one_core[@]}" \
        mpirepro explore -n 4 --exhaustive -- "$work/collector-minimpi"
    for library in "${libraries[@]}"; do
        read -ra launch <<<"$(settings "$library" start)"
        sample loop "$library" 0 "${one_core[@]}" \
            "$(tool mpiexec "$library")" "${launch[@]}" -n 4 "$work/collector-$library"
    done
    sample stencil native 0 "${one_core[@]}" mpiexec.minimpi -n 4 "$work/stencil" 50000 1000
    sample stencil explored 0 "${one_core[@]}" \
        mpirepro explore -n 4 --schedules 1 -- "$work/stencil" 50000 1000
}

# The commands that take a job, on one of RANKS ranks and SWEEPS sweeps.
measure_job() { # COLUMN RANKS SWEEPS
    local column=$1 ranks=$2 stencil=("$work/stencil" 10 "$3")
    sample explore "$column" 0 mpirepro explore -n "$ranks" --schedules 12 --jobs 1 -- "${stencil[@]}"
    rm -rf failure
    sample 'explore, failing' "$column" 1 \
        mpirepro explore -n "$ranks" --out failure -- "${stencil[@]}" fail
    sample replay "$column" 1 mpirepro replay failure/*.schedule
    sample 'report --html' "$column" 0 mpirepro report failure --html page.html
    sample watch "$column" 0 mpirepro watch --runs 5 -- mpiexec.minimpi -n "$ranks" "${stencil[@]}"
}

# A history in which the file `broken` appears two thirds of the way.
make_history() { # FOLDER COMMITS
    local commit
    git init --quiet --initial-branch main "$1"
    for ((commit = 0; commit < $2; commit++)); do
        printf 'commit refs/heads/main\ncommitter example <example@example.org> 0 +0000\ndata 0\n'
        ((commit != $2 * 2 / 3)) || printf 'M 100644 inline broken\ndata 0\n'
    done | git -C "$1" fast-import --quiet
    git -C "$1" checkout --quiet main
}

# The other commands, on inputs of SCALE times the usual size.
measure_inputs() { # COLUMN SCALE
    local column=$1 scale=$2 shard
    rm -rf inputs && mkdir inputs
    { seq -f 'step %.0f: residual 0.000123, time 4.56 s' $((250000 * scale)) &&
        cat "$root"/fixtures/reports/originals/*.txt; } >inputs/log
    sample triage "$column" 0 mpirepro triage inputs/log
    for ((shard = 1; shard <= 10 * scale; shard++)); do
        mpirepro explore -n 4 --shard "$shard/$((10 * scale))" --out inputs/shards \
            -- "$work/stencil" 10 20 fail </dev/null >/dev/null || (($? == 1))
    done
    sample 'report, shards' "$column" 0 mpirepro report inputs/shards --html page.html --junit tests.xml
    make_history inputs/history $((100 * scale))
    sample bisect "$column" 0 env -C inputs/history \
        mpirepro bisect --good "HEAD~$((100 * scale - 1))" --bad HEAD -- test ! -e broken
}

# Prints the expression, in which a[ROW, COLUMN] is a median.
figure() { # FORMAT EXPRESSION
    awk -F'\t' -v format="$1" "{ a[\$2, \$3] = \$4 } END { printf format, $2 }" medians.tsv
}

print_growth() { # HEADING ROWS COLUMN...
    local row rows column
    printf '\n| Command | %s |\n|---|%s\n' "$1" "$(printf -- '--:|%.0s' "${@:3}")"
    IFS=';' read -ra rows <<<"$2"
    for row in "${rows[@]}"; do
        printf '| %s |' "$row"
        for column in "${@:3}"; do
            figure ' %.3g s, %.0f MB |' "a[\"$row\", \"$column\"] / 1e9, a[\"$row memory\", \"$column\"] / 1e3"
        done
        echo
    done
}

print_harness_tables() {
    local library rate="$search_schedules * 1e9" job_rows='explore;explore, failing;replay;report --html;watch'
    printf '\n## mpirepro\n\n| Job | Figure | Ratio |\n|---|--:|--:|\n'
    figure '| Search, one core | %.0f schedules/s | |\n' "$rate / a[\"search\", \"one\"]"
    for library in "${libraries[@]}"; do
        figure "| A loop around mpiexec.$library | %.3g runs/s | %.0f |\n" \
            "1e9 / a[\"loop\", \"$library\"], $search_schedules * a[\"loop\", \"$library\"] / a[\"search\", \"one\"]"
    done
    figure '| Search, two cores | %.0f schedules/s | %.2f |\n' \
        "$rate / a[\"search\", \"two\"], a[\"search\", \"one\"] / a[\"search\", \"two\"]"
    figure '| Two separate searches | %.0f schedules/s | %.2f |\n' \
        "2 * $rate / a[\"search\", \"apart\"], 2 * a[\"search\", \"one\"] / a[\"search\", \"apart\"]"
    figure '| Exhaustive search, one core | %.2f s | |\n' 'a["search", "exhaustive"] / 1e9'
    figure '| One explored run of the stencil | %.2f s | %.2f of native |\n' \
        'a["stencil", "explored"] / 1e9, a["stencil", "explored"] / a["stencil", "native"]'
    figure '| All cases | %.2f s | |\n' 'a["run", "all"] / 1e9'
    print_growth 'Usual | Ten times' "$job_rows;triage;report, shards;bisect" usual tenfold
    print_growth '4 ranks | 64 ranks | 256 ranks' "$job_rows" 4 64 256
}

bench_harness() {
    local round ranks
    : >"$samples"
    rm -rf "$work/harness" && mkdir "$work/harness" && cd "$work/harness" || return
    PATH=$build/bin:$PATH
    for ((round = 0; round < rounds; round++)); do
        measure_search
    done
    # Growth needs no fine figures.
    sample run all 0 mpirepro run
    measure_job usual 4 1000
    measure_inputs usual 1
    measure_job tenfold 4 10000
    measure_inputs tenfold 10
    for ranks in 4 64 256; do
        measure_job "$ranks" "$ranks" 20
    done
    medians >medians.tsv
    print_harness_tables
}
