#!/bin/sh
# cupola-fetch, against a server on the loopback interface.
set -eu
. tests/support/check.sh

site=$scratch/site
mkdir "$site"
vips gaussnoise "$site/map.jpg" 512 256
cat > "$site/iss.json" <<END
[{"OBJECT_NAME":"ISS (ZARYA)","OBJECT_ID":"1998-067A","EPOCH":"$(date -u +%FT%T).000000",
"MEAN_MOTION":15.5,"ECCENTRICITY":0.0005,"INCLINATION":51.64,"RA_OF_ASC_NODE":100,
"ARG_OF_PERICENTER":50,"MEAN_ANOMALY":310,"EPHEMERIS_TYPE":0,"CLASSIFICATION_TYPE":"U",
"NORAD_CAT_ID":25544,"ELEMENT_SET_NO":999,"REV_AT_EPOCH":1,"BSTAR":0.0002,
"MEAN_MOTION_DOT":0.0001,"MEAN_MOTION_DDOT":0}]
END
tests/pack/server.py "$site" &
at_exit "kill $!"
until [ -s "$site/port" ]; do kill -0 $! && sleep 0.05; done
server=http://127.0.0.1:$(cat "$site/port")

# An installation, with a small pack for the built-in one.
mkdir -p "$scratch/usr/bin" "$scratch/usr/share/cupola"
cp tools/fetch/cupola-fetch "$scratch/usr/bin"
cp tests/fixtures/version1.pack "$scratch/usr/share/cupola/earth.pack"
PATH=$(realpath "$BUILD"):$PATH
data="$scratch/my data/cupola"

# fetch MANNER WHAT...: every address is set, so none of the real ones can be reached.
fetch() {
    manner=$1
    shift
    : > "$site/requests"
    env -u CUPOLA_DATA no_proxy=127.0.0.1 XDG_DATA_HOME="$scratch/my data" \
        CUPOLA_CLOUDS_URL="$server/$manner/map.jpg" CUPOLA_DAY_URL="$server/whole/map.jpg" \
        CUPOLA_NIGHT_URL="$server/$manner/map.jpg" CUPOLA_ISS_URL="$server/$manner/iss.json" \
        "$scratch/usr/bin/cupola-fetch" "$@" > "$scratch/out" 2> "$scratch/err"
}

hours_pass() {
    touch -c -d "$1 hours ago" "$data/.clouds.asked" "$data/.iss.asked"
}

fetches_all() {
    fetch whole clouds iss marble &&
        grep -q "Contains modified EUMETSAT data" "$scratch/out" &&
        cmp "$site/iss.json" "$data/iss.json" &&
        cupola-pack --clouds "$site/map.jpg" -o "$scratch/still.pack" &&
        cmp "$scratch/still.pack" "$data/clouds.pack" &&
        cupola-pack --day "$site/map.jpg" --night "$site/map.jpg" \
            --water tests/fixtures/version1.pack -o "$scratch/marble.pack" &&
        cmp "$scratch/marble.pack" "$data/marble.pack"
}
check "fetches clouds that do not drift, elements, and maps with the built-in coasts" fetches_all

requests_after() {
    hours_pass "$1"
    fetch whole clouds iss && [ "$(wc -l < "$site/requests")" = "$2" ]
}
check "does not ask again after two hours" requests_after 2 0
check "asks again after four" requests_after 4 2
check "asks again when the clock has gone back" requests_after -100 2

keeps_old_files() {
    rm -f "$data/iss.refused"
    hours_pass 4
    before=$(cksum "$data"/*.pack "$data/iss.json")
    status=0
    fetch "$1" clouds iss marble || status=$?
    [ $status = 1 ] && [ "$(wc -l < "$scratch/err")" = 3 ] &&
        [ "$(cksum "$data"/*.pack "$data/iss.json")" = "$before" ] &&
        [ -z "$(find "$data" -name '.fetch.*' -o -name '*.tmp')" ]
}
for manner in cut short page missing; do
    check "keeps the old files and says why: $manner" keeps_old_files $manner
done

stays_stopped() {
    hours_pass 4
    ! fetch whole iss && [ ! -s "$site/requests" ] && grep -q iss.refused "$scratch/err"
}
check "stops asking for elements after a refusal" stays_stopped
check "follows a map that has moved" fetch moved marble

refuses_usage() {
    status=0
    fetch whole "$@" || status=$?
    [ $status = 2 ] && [ ! -s "$site/requests" ]
}
check "a wrong word is status 2, before any download" refuses_usage marble cloud
check "so is none" refuses_usage
