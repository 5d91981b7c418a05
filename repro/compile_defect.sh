#!/bin/sh
# Usage: compile_defect.sh FOLDER COMPILER... -o OBJECT ...
# Compiles one file of a case's copy of minimpi. A failure spoils only that case: the messages go
# to FOLDER/*.errors, where `mpirepro run` finds them, and the build goes on.
set -eu
folder=$1
shift
previous=
for word; do
    [ "$previous" != -o ] || object=$word
    previous=$word
done
# Two of minimpi's folders may each have a file of one name.
errors=$folder/$(printf %s "$object" | cksum | cut -d ' ' -f 1).errors

if messages=$("$@" 2>&1); then
    rm -f -- "$errors"
else
    printf '%s\n' "$messages" >"$errors"
    # The linker accepts an empty file. An old one makes the next build try again.
    : >"$object"
    touch -t 198001010000 -- "$object"
fi
[ -z "$messages" ] || printf '%s\n' "$messages" >&2
