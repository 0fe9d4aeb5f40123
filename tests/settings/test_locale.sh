#!/bin/sh
# No locale or time zone changes a number or a time, on the way in or out.
. tests/support/check.sh

export LOCPATH="$scratch" XDG_CONFIG_HOME="$scratch"
localedef -i de_DE -f ISO-8859-1 "$scratch/de_DE"
check "the German locale has a decimal comma" test "$(LC_ALL=de_DE locale decimal_point)" = ,

same_abroad() {
    at_home=$(LC_ALL=C TZ=UTC0 "$BUILD/cupola" --where --time 2030-02-01T13:00:00.5 "$@") &&
        abroad=$(LC_ALL=de_DE TZ=NPT-5:45 "$BUILD/cupola" --where --time 2030-02-01T13:00:00.5 "$@") &&
        test -n "$abroad" && test "$abroad" = "$at_home"
}

check "flags read the same" same_abroad --from 12.5,-7.25 --heading 33.5 --altitude 420.5
for format in tle csv json; do
    check "$format reads the same" same_abroad --satellite "tests/astro/fixtures/invented.$format" \
        --name core
done
