# shellcheck shell=bash
# The jobs that scripts/measure-faults disturbs, and what must be true when one has ended.
# shellcheck disable=SC2034,SC2154 # the variables are shared with that script

jobs=(explore-pass explore-fail run replay new watch-pass watch-fail bisect report
    mpiexec stand-in-pass stand-in-fail)

# Sets the job's `command`, and the `right_status` and `right_words` of its right result.
choose_job() {
    local needy=$work/needy ring=$work/eager_ring reports=(--html page.html --junit junit.xml)
    right_status=0 right_words=PASS
    case $1 in
    explore-pass)
        command=(mpirepro explore -n 3 -j 2 --schedules 10 --check 'grep -q complete' -- "$needy")
        ;;
    explore-fail) command=(mpirepro explore -n 3 -j 2 "${reports[@]}" -- "$ring") ;;
    run) command=(mpirepro run -j 1 --defect "$case_name") right_words='1 of 1 case as expected' ;;
    replay) command=(mpirepro replay "${reports[@]}" "$schedule") ;;
    new) command=(mpirepro new kept --from "$schedule") right_words='created|exists already' ;;
    watch-pass) command=(mpirepro watch --runs 3 -- mpiexec.minimpi -n 3 "$needy") ;;
    watch-fail)
        command=(mpirepro watch -- mpiexec.minimpi -n 3 "$needy" crash)
        right_status=1 right_words='FAIL  SIGABRT in rank 1'
        ;;
    bisect)
        command=(env -C "$work/history" mpirepro bisect --good start --bad HEAD
            --build 'cp source built' -- ./built)
        right_words="FOUND  $guilty"
        ;;
    report)
        command=(mpirepro report "$work/saved" "${reports[@]}" --extract extracted)
        right_words=deadlock
        ;;
    mpiexec) command=(mpiexec.minimpi -n 3 "$needy") right_words=complete ;;
    stand-in-pass) command=(mpiexec.mpirepro -n 3 "$needy") right_words=complete ;;
    stand-in-fail)
        command=(mpiexec.mpirepro -n 3 "$ring") right_status=134 right_words='FAIL  deadlock'
        ;;
    esac
    [[ $1 != @(explore-fail|replay) ]] || right_status=1 right_words='FAIL  deadlock'
}

make_history() {
    local revision
    git init --quiet history
    for revision in 0 1 2 3 4; do
        printf '#!/bin/sh\nexit %d # %d\n' $((revision >= 3 ? 3 : 0)) "$revision" >history/source
        chmod +x history/source
        git -C history add source
        git -C history -c user.name=example -c user.email=example@example.org commit -qm "$revision"
    done
    git -C history tag start HEAD~4
    guilty=$(git -C history rev-parse HEAD~)
}

prepare_jobs() {
    export MPIREPRO_SCHEDULES=10 MPIREPRO_NO_ANNOTATIONS=1 GIT_CONFIG_GLOBAL=/dev/null
    case_name=sm-stale-segment schedule=$work/saved/eager_ring-deadlock.schedule
    mpicc.minimpi -g -pthread "$root/harness/tests/subjects/needy.c" -o needy
    mpicc.minimpi -g "$root/fixtures/programs/eager_ring.c" -o eager_ring
    mpicc.minimpi "$root/harness/tests/subjects/refusing.c" -o refusing
    mpirepro explore -n 3 --out saved -- "$work/eager_ring" >/dev/null || [[ -f $schedule ]]
    make_history
}

# Prints each file in the current folder that is not whole, or that should not be there.
list_damaged_files() {
    local file
    for file in **; do
        [[ $file != *.draft-* ]] || echo "$file"
        case $file in
        *.html) grep -q '</html>' "$file" ;;
        *.xml) grep -q '</testsuites>' "$file" ;;
        *.result) mpirepro report "$file" &>/dev/null ;;
        *.schedule) jq -e .decisions "$file" &>/dev/null ;;
        repro/kept) mpirepro list 2>&1 | grep -q '^kept' ;;
        esac || echo "$file"
    done
}
