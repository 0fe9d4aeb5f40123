#!/bin/sh
# The packages, and `make install`. The host's package goes into a Debian that holds nothing else.
. tests/support/check.sh
. tests/support/pictures.sh
set -e
make -s deb deb-arm64 deb-armhf >/dev/null
export XDG_CONFIG_HOME="$scratch"
deb=$(echo "$BUILD"/cupola_*.deb)
view="--size 320x180 --time 2026-06-21T11:00Z --from 36,12"

libraries_needed_by() {
    dpkg-deb --field "$1" Depends | sed 's/ *([^)]*)//g; s/, /\n/g' | grep -v libgcc | sort
}

matches_host_package() {
    set -- "$BUILD/$1"/cupola_*_"$1".deb "$2"
    dpkg-deb --extract "$1" "$scratch/unpacked" &&
        readelf -h "$scratch/unpacked/usr/bin/cupola" | grep -q "Machine: *$2" &&
        [ "$(libraries_needed_by "$1")" = "$(libraries_needed_by "$deb")" ] &&
        [ "$(dpkg-deb -c "$1" | awk '{print $1, $6}')" = "$(dpkg-deb -c "$deb" | awk '{print $1, $6}')" ]
}
check "the arm64 package has the host's files and dependencies" matches_host_package arm64 AArch64
check "the armhf package has the host's files and dependencies" matches_host_package armhf ARM

installs_and_uninstalls() {
    set -- DESTDIR="$scratch/a stage" PREFIX=/opt/earth
    make -s install "$@" &&
        grep -q '^ExecStart=/opt/earth/bin/cupola ' \
            "$scratch/a stage/opt/earth/lib/systemd/system/cupola.service" &&
        (cd / && "$scratch/a stage/opt/earth/bin/cupola" --size 16x9 --output "$scratch/small.png") &&
        make -s uninstall "$@" &&
        [ -z "$(find "$scratch/a stage" ! -type d -o -name '*cupola*')" ]
}
check "make install runs from another prefix, and uninstall leaves nothing" installs_and_uninstalls

cat >"$scratch/inside" <<END
set -e
apt-get -qq -y --no-install-recommends install /tmp/package.deb >/dev/null
mkdir -m 777 /results
cd /results
dpkg --listfiles cupola >files
setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=/results cupola $view --output still.png
apt-get -qq -y purge cupola >/dev/null
find / -xdev -name '*cupola*' >left
END
# shellcheck disable=SC2016 # mmdebstrap gives each hook the new root as $1
check "the package installs, runs as an ordinary user and is purged" \
    cross/debian-root bookworm "$(dpkg --print-architecture)" /dev/null --variant=apt \
    --dpkgopt=force-unsafe-io --customize-hook="upload '$deb' /tmp/package.deb" \
    --customize-hook="upload '$scratch/inside' /tmp/inside" \
    --customize-hook='chroot "$1" sh /tmp/inside' --customize-hook="copy-out /results '$scratch'"

# shellcheck disable=SC2086 # several options
host_picture "$scratch/host.ppm" $view
pngtopam "$scratch/results/still.png" >"$scratch/installed.ppm"
check "installed, it draws the same picture" alike "$scratch/host.ppm" "$scratch/installed.ppm" 0 0
for file in man/man1/cupola.1.gz applications/cupola.desktop completions/cupola \
    systemd/system/cupola.service systemd/user/cupola-fetch.timer doc/cupola/copyright; do
    check "it holds $file" grep -q "/$file\$" "$scratch/results/files"
done
check "purging leaves nothing" cmp "$scratch/results/left" /dev/null
