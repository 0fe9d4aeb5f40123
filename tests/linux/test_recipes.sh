#!/bin/bash
# Runs each command of docs/recipes.md, and checks the systemd units and the desktop entry.
. tests/linux/helpers.sh

start_x 320x200x24

# The last value of an option counts, so this shrinks each recipe and changes nothing else.
mkdir bin recipes work
cat > bin/cupola << END
#!/bin/sh
case "\$*" in
*"--output -"*) set -- "\$@" --frames 3 ;;
*--bench*) set -- "\$@" --bench 3 ;;
esac
exec "$cupola" "\$@" --size 160x90
END
chmod +x bin/cupola
PATH=$scratch/bin:$PATH

# What cupola-fetch would have left, and a time zone in which it is now about noon.
mkdir -p .local/share/cupola
iss .local/share/cupola/iss.json 0 "$(date -u +%FT%T)"
pgmramp -lr 512 256 > clouds.pgm
"$cupola-pack" --clouds clouds.pgm -o .local/share/cupola/clouds.pack 2> /dev/null
TZ=UTC$(($(date -u +%-H) - 12))

awk '/^```sh/ { file = sprintf("recipes/%02d", ++count); next }
     /^```/ { file = "" }
     file { print > file }' "$root/docs/recipes.md"

runs_live() {
    bash -c "exec $(< "$1")" 2> log &
    pid=$!
    eventually not is_black && stops_cleanly 0 && eventually is_black
}

# It prints something, or leaves a picture that ffmpeg can read.
runs_once() {
    rm -f work/*
    (cd work && bash -o pipefail "../$1" < /dev/null > ../text 2> ../log) || { cat log; return 1; }
    grep -q '^-\?[0-9]' text || ffmpeg -v error -i work/* -f null -
}

for recipe in recipes/*; do
    if grep -qE -e '--(output|where|bench)' "$recipe"; then run=runs_once; else run=runs_live; fi
    check "$(head -n 1 "$recipe")" $run "$recipe"
done

units=$root/platform/linux/units
check "the desktop entry is valid" desktop-file-validate "$units/cupola.desktop"

# A user's manager reads the same directives as the system's, and needs no /run/systemd.
is_sound() {
    local unit=units/${1##*/}
    sed "s|/usr/local/bin|$scratch/bin|; s|gsettings|/bin/true|" "$1" > "$unit"
    systemd-analyze verify --user --man=no "$unit" > text 2>&1 || { cat text; return 1; }
    not grep -F cupola text
}
mkdir units
ln -s "$root/tools/fetch/cupola-fetch" bin
for unit in "$units"/*.{service,timer} "$root"/tools/fetch/*.{service,timer}; do
    check "systemd accepts ${unit##*/}" is_sound "$unit"
done

draws_the_still() {
    mkdir -p cache/cupola && echo "wallpaper = yes" > config/cupola/config.ini &&
        sed -n "s|^ExecStart=/usr/local/bin/||p" "$units/cupola-still.service" |
        sed "s|%C|cache|" | sh && jpegtopnm -quiet cache/cupola/background.jpg > /dev/null
}
check "the timer's command draws, whatever mode the config has" draws_the_still
