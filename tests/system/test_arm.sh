#!/bin/sh
# The ARM builds, under qemu-user, draw what this machine's build draws.
. tests/support/check.sh
. tests/support/pictures.sh
set -e
make -s all arm64 armhf armel
export XDG_CONFIG_HOME="$scratch" TZ=CET-1CEST,M3.5.0,M10.5.0/3

# Debian 12's llvmpipe draws wrongly on 32-bit ARM under qemu, so all use Mesa's plain rasteriser.
export GALLIUM_DRIVER=softpipe LIBGL_ALWAYS_SOFTWARE=1

on_arm() {
    cross/emulate "$arch" "${SYSROOTS:-$BUILD/sysroots}/bookworm-$arch" "$@"
}

draws_like_host() {
    set -- --size 240x135 "$@"
    host_picture "$scratch/host.ppm" "$@" &&
        on_arm "$BUILD/$arch/cupola" "$@" --output "$scratch/arm.png" &&
        pngtopam "$scratch/arm.png" >"$scratch/arm.ppm" &&
        alike "$scratch/host.ppm" "$scratch/arm.ppm" 0.05 8
}

packs_like_host() {
    pgmramp -ellipse 512 256 | pnmtopng >"$scratch/map.png" &&
        on_arm "$BUILD/$arch/cupola-pack" --clouds "$scratch/map.png" -o "$scratch/arm.pack" &&
        "$BUILD/cupola-pack" --clouds "$scratch/map.png" -o "$scratch/host.pack" &&
        host_picture "$scratch/host.ppm" "$@" --imagery "$scratch/host.pack" &&
        host_picture "$scratch/arm.ppm" "$@" --imagery "$scratch/arm.pack" &&
        alike "$scratch/host.ppm" "$scratch/arm.ppm" 0.05 8
}

is_before_armv7() {
    readelf -A "$BUILD/armel/cupola" | grep -q 'Tag_CPU_arch: v[56]'
}

for arch in arm64 armhf armel; do
    # A 32-bit time_t would have ended in 2038, and the caption shows the local time.
    check "$arch draws the host's day in 2045" draws_like_host --time 2045-06-21T11:00Z \
        --from 36,12 --layers +craft,+caption
done
for arch in arm64 armhf; do
    check "$arch draws the host's night" draws_like_host --time 2026-01-03T22:00Z --from 42,5
    check "$arch packs a map like the host" packs_like_host --size 160x90 --time 2026-06-21T11:00Z \
        --from 36,12
done
check "the armel build, run on an ARM1176 above, is for ARMv6 or earlier" is_before_armv7
