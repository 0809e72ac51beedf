#!/bin/bash
# Behind `make test-debian`. Runs the README's commands on this checkout's files, as a new user of a
# minimal Debian that has only make and sudo.
# Usage, as root: [MIRROR=URL] [KEEP=1] scripts/dev/fresh-debian.sh 12|13 [ARGUMENT FOR make test...]
set -euo pipefail

case ${1:-} in
12) suite=bookworm ;;
13) suite=trixie ;;
*) echo "'${1:-}' is not a Debian release that we know: 12, 13" >&2 && exit 2 ;;
esac
# Mounts and processes then end with this script, so no later `rm -r` can reach the host's /dev.
if (($$ != 1)); then exec unshare --mount --pid --fork --kill-child bash "$0" "$@"; fi

release=$1
shift
folder=$PWD/build/debian-$release
root=$folder/root
packages=$folder/packages
owner=$(stat -c %u:%g .)

# With neither MIRROR nor a Debian source here, debootstrap takes its own default.
# shellcheck disable=SC2016
mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
for scheme in http https; do
    proxy=
    eval "$(apt-config shell proxy "Acquire::$scheme::Proxy")"
    if [[ $proxy == *://* ]]; then export "${scheme}_proxy=$proxy"; fi
done

inside() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"; }
as_user() { inside runuser -u artist -- env -C /home/artist/rainbox PATH=/usr/bin "$@"; }

install_system() {
    local extras=make,sudo
    if [[ $mirror == https:* ]]; then extras+=,ca-certificates; fi
    rm -rf --one-file-system "$root"
    mkdir -p "$root" "$packages/partial"
    debootstrap --variant=minbase --include="$extras" --cache-dir="$packages" \
        "$suite" "$root" ${mirror:+"${mirror%/}"} >"$folder/debootstrap.log" 2>&1 ||
        { tail "$folder/debootstrap.log" >&2 && exit 1; }
    for scheme in http https; do
        proxy=${scheme}_proxy
        if [[ -n ${!proxy:-} ]]; then echo "Acquire::$scheme::Proxy \"${!proxy}\";"; fi
    done >"$root/etc/apt/apt.conf.d/proxy"
    cp /etc/hosts "$root/etc/hosts"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/no-sync"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # no services
    inside useradd --create-home artist
    echo 'artist ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/artist"
}

copy_checkout() {
    mkdir "$root/home/artist/rainbox"
    git -c safe.directory="$PWD" ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$root/home/artist/rainbox"
    inside chown -R artist: /home/artist
}

# Root's files would stop `make clean`.
clean_up() {
    umount -q -l "$root/proc" "$root/dev" "$root/var/cache/apt/archives" || true
    if [[ -z ${KEEP:-} ]]; then rm -rf --one-file-system "$root"; fi
    chown -R "$owner" "$packages" "$folder/debootstrap.log"
    chown "$owner" build "$folder"
}

trap clean_up EXIT
echo "Installing Debian $release in $root"
install_system
copy_checkout
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --bind "$packages" "$root/var/cache/apt/archives"

as_user make run WERROR=1
as_user test -s build/street.png
as_user make test WERROR=1 "$@"
echo "Debian $release: make run and make test pass"
