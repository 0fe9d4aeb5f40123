#!/bin/bash
# The reference, the man page and the completion agree with the table of options, and work.
. tests/support/check.sh

is_current() {
    "$BUILD/manual" "$1" | diff "$1" -
}

for file in docs/options.md docs/cupola.1 tools/manual/cupola.bash; do
    check "$file is current (if not, run make manual)" is_current "$file"
done

check "the man page has no fault" mandoc -T lint -W warning docs/cupola.1

config_example_runs() {
    mkdir "$scratch/cupola"
    awk '/^```/ { inside = /ini/; next } inside' docs/options.md >"$scratch/cupola/config.ini"
    XDG_CONFIG_HOME=$scratch "$BUILD/cupola" --where | grep -q '"latitude": *38\.7'
}

check "the reference's config file starts above Lisbon" config_example_runs

# completes EXPECTED WORD...: the last word is the one being typed.
completes() {
    local expected=$1
    shift
    COMP_WORDS=(cupola "$@")
    COMP_CWORD=$#
    _cupola cupola "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    [[ ${COMPREPLY[*]} == "$expected" ]]
}

. tools/manual/cupola.bash
check "bash completes an option" completes --altitude --alt
check "bash completes an option after a switch" completes --rotate --fullscreen --rot
check "bash completes a choice" completes fog --air f
check "bash completes a choice after =" completes scatter --air = s
check "bash completes the last of a list" completes +craft,-clouds --layers +craft,-cl
check "bash completes a file" completes Makefile --satellite Makef
check "bash offers no option for a value" completes '' --speed -
