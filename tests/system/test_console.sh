#!/bin/bash
# The wall display: the package and its systemd unit on the bare console of a virtual machine.
# shellcheck disable=SC2016 # the guest expands $
. tests/support/check.sh
. tests/support/pictures.sh
. tests/system/vm.bash
set -e
make -s deb >/dev/null
export XDG_CONFIG_HOME="$scratch"
connector=/sys/class/drm/card0-Virtual-1
view=(--time "2026-06-21T11:00Z" --speed 0 --from "36,12")

# configure OPTION... : the unit's config file, from pairs of flags and values.
configure() {
    guest "mkdir -p /etc/cupola; printf '%s = %s\n' ${*#--} >/etc/cupola/config.ini"
}

screen_matches() {
    vm_screen_dump "$scratch/screen.ppm" && alike "$1" "$scratch/screen.ppm" 1 48
}

shows_earth() {
    host_picture "$scratch/host.ppm" --size "${VM_WIDTH}x$VM_HEIGHT" "$@" &&
        eventually screen_matches "$scratch/host.ppm"
}

# Paints the text console red, so that it can be told from a screen left black.
shows_console() {
    guest 'printf "\033[41m\033[2J" >/dev/tty1' && vm_screen_dump "$scratch/screen.ppm" &&
        ppmhist -noheader "$scratch/screen.ppm" | awk 'NR == 1 { exit !($1 > 100 && $2 + $3 == 0) }'
}

keyboard_reaches_login() {
    vm_press z x z && guest 'sleep 1; grep -q zxz /dev/vcs1'
}

main_pid() {
    guest 'systemctl show --value -p MainPID cupola'
}

waits_for_screen() {
    guest "grep -qx disconnected $connector/status" &&
        guest 'journalctl -qu cupola -o cat | grep -i "^cupola.*screen"' &&
        ! guest 'systemctl -q is-failed cupola'
}

is_confined() {
    local status
    status=$(guest "cat /proc/$(main_pid)/status") &&
        grep -Eq '^Uid:\s+[1-9]' <<<"$status" && grep -Eq '^CapEff:\s+0+$' <<<"$status" &&
        grep -Eq '^NoNewPrivs:\s+1' <<<"$status" && grep -Eq '^Seccomp:\s+2' <<<"$status"
}

# A screen dump leaves the cursor out, but it would be a second plane.
has_one_plane() {
    guest 'test "$(grep -c "^.fb=[1-9]" /sys/kernel/debug/dri/0/state)" = 1'
}

survives_kill() {
    guest "kill -KILL $(main_pid)" && shows_earth "$@"
}

runs_by_hand() {
    guest "setpriv --reuid=viewer --regid=viewer --init-groups --reset-env \
        cupola --fullscreen ${view[*]} </dev/tty1 & true" >/dev/null && shows_earth "${view[@]}"
}

quits_on_key() {
    vm_press "$1" && eventually shows_console && guest 'wait $!' >/dev/null
}

tests/system/vm-image "$scratch" "$BUILD"/cupola_*.deb >/dev/null
vm_start
set +e
check "the unit starts at boot" eventually guest 'systemctl -q is-active cupola'

configure "${view[@]}"
guest "systemctl stop cupola; echo off >$connector/status; systemctl start cupola"
check "it waits for a screen" eventually waits_for_screen
guest "echo on >$connector/status"
check "it shows the Earth once the screen is switched on" shows_earth "${view[@]}"
check "it runs unprivileged and sandboxed" is_confined
check "there is no cursor" has_one_plane
check "it has written nothing to the disk" guest "grep -qx 'write_bytes: 0' /proc/$(main_pid)/io"

configure "${view[@]}" --rotate 90
guest 'systemctl reload cupola'
check "a reload turns the picture" shows_earth "${view[@]}" --rotate 90

configure "${view[@]}" --rotate 180
check "it starts again after being killed" survives_kill "${view[@]}" --rotate 180

configure "${view[@]}" --sleep 23:00-07:00
guest 'date -s 03:00 >/dev/null; systemctl reload cupola'
check "the screen is off in the hours of sleep" eventually guest "grep -qx Off $connector/dpms"
guest 'date -s 12:00 >/dev/null'
check "it wakes when the clock is set past them" shows_earth "${view[@]}"

guest 'systemctl stop cupola'
check "SIGTERM ends it cleanly" guest 'systemctl show -p Result cupola | grep -qx Result=success'
check "and restores the console" eventually shows_console

guest 'useradd -m -G video,render,input viewer'
check "an ordinary user can run it on the console" runs_by_hand
check "q quits" quits_on_key q
runs_by_hand
guest 'kill -TERM $!; wait $!' >/dev/null
check "SIGTERM gives that user's console back" eventually shows_console
check "and its keyboard" eventually keyboard_reaches_login

guest 'systemctl start cupola; dpkg --purge cupola' >/dev/null
check "removing the package stops and disables the unit" \
    guest '! systemctl -q is-active cupola && ! ls /etc/systemd/system/*/cupola.service 2>/dev/null'

((check_status == 0)) || guest 'journalctl -qu cupola' | tail -n 40
