#!/bin/sh
# Usage: scripts/dev/setup.sh GROUP...
# Installs what the groups need on Debian and Ubuntu. Elsewhere, or with NO_INSTALL=1, it lists what
# is missing and fails.
set -eu

# Group, Debian package, and the check that finds it however it was installed.
needs() {
    cat <<END
build gcc has_program ${CC:-cc}
build libc6-dev has_header stdio.h
build pkg-config has_program pkg-config
build python3-glad has_program ${GLAD:-glad}
build liblua5.4-dev has_module ${LUA_MODULE:-lua5.4}
build libsdl2-dev has_module sdl2
build libisal-dev has_module libisal
build libstb-dev has_module stb
build libcglm-dev has_header cglm/cglm.h
build libfreetype-dev has_module freetype2
build libharfbuzz-dev has_module harfbuzz
build libfribidi-dev has_module fribidi
build libassimp-dev has_header assimp/cimport.h
run libegl1 has_debian_package libegl1
run libgl1 has_debian_package libgl1
run libgl1-mesa-dri has_debian_package libgl1-mesa-dri
run fonts-dejavu-core has_shared_file fonts DejaVuSansMono.ttf
run lua-dkjson has_shared_file lua dkjson.lua
test libcmocka-dev has_module cmocka
test lua5.4 has_program lua5.4
test ffmpeg has_program ffmpeg
test libdeflate-dev has_module libdeflate
test xvfb has_program Xvfb
test xdotool has_program xdotool
test libxml2-utils has_program xmllint
test glslang-tools has_program glslangValidator
lint clang-format has_program clang-format
lint clang-tidy has_program clang-tidy
lint lua-check has_program luacheck
lint glslang-tools has_program glslangValidator
lint shellcheck has_program shellcheck
lint lua5.4 has_program lua5.4
deb dpkg-dev has_program dpkg-shlibdeps
clang clang has_program clang
fuzz libclang-rt-dev has_debian_package libclang-rt-dev
lua-tools npm has_program npm
END
}

is_debian() { command -v apt-get && command -v dpkg-query; }
has_program() { command -v "$1"; }
has_module() { pkg-config --exists "$1"; }
has_shared_file() { find "/usr/share/$1" "/usr/local/share/$1" -name "$2" | grep -q .; }
has_debian_package() { ! is_debian || dpkg-query -W -f '${Status}' "$1" | grep -q 'ok installed'; }
# shellcheck disable=SC2086
has_header() { echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c -; }

list_missing() {
    needs | while read -r group package check; do
        case " $* " in *" $group "*) ;; *) continue ;; esac
        $check >/dev/null 2>&1 </dev/null || echo "$package"
    done | sort -u | tr '\n' ' ' | sed 's/ $//'
}

give_up() {
    printf 'Missing packages: %s\n%s\n' "$missing" "$1" >&2
    exit 1
}

missing=$(list_missing "$@")
[ -n "$missing" ] || exit 0
is_debian >/dev/null || give_up "These are Debian's names. Install your system's equivalents."

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
by_hand="To install them: ${sudo:+sudo }apt-get install $missing"
[ "${NO_INSTALL:-0}" = 0 ] || give_up "$by_hand"
[ -z "$sudo" ] || has_program sudo >/dev/null || give_up "There is no sudo. Install them as root."

echo "Installing missing packages${sudo:+ with sudo} (NO_INSTALL=1 forbids this): $missing"
# One broken source makes the update fail, while the others may well have what we need.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ||
    give_up "Installing failed. $by_hand"

missing=$(list_missing "$@")
[ -z "$missing" ] || give_up "They were installed, but still cannot be found."
