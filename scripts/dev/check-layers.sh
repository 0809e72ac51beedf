#!/bin/bash
# Checks that each folder of src/ uses only those above it, and calls only its own libraries.
# Usage: scripts/dev/check-layers.sh OBJECT_FOLDER
set -euo pipefail

layers="base media gfx platform api scene app"

# Calls are read from the objects, since a header can reach a file through another.
owners='
^(stbi_|stbtt_|isal_|crc32_|ai[A-Z]|dlopen$|posix_spawn|exec[lv]|popen$|system$) media
^(glad_|gladLoad|GLAD_|gl[A-Z]) gfx
^(SDL_|egl[A-Z]|glX) platform
^(lua_|luaL_|luaopen_) api,scene'

upward_includes() {
    grep -n '^#include "' src/*/*.[ch] | awk -F'[/"]' -v layers="$layers" '
        BEGIN { for (i = split(layers, names, " "); i > 0; i--) rank[names[i]] = i }
        !($2 in rank) { print "src/" $2 " is not a known layer"; next }
        !($4 in rank) || rank[$4] > rank[$2] { print $0 ": src/" $2 " may not use " $4 }
        $4 == "gfx" && $5 == "gl.h" && $2 != "gfx" { print $0 ": only src/gfx may use it" }'
}

stray_calls() {
    for source in src/*/*.c; do
        nm -u "$1/${source%.c}.o" | sed "s|.* |$source |"
    done | awk -v owners="$(tr '\n' ' ' <<<"$owners")" '
        BEGIN { count = split(owners, words, " ") }
        {
            split($1, path, "/")
            for (i = 1; i < count; i += 2)
                if ($2 ~ words[i] && !index("," words[i + 1] ",", "," path[2] ","))
                    print $1 ": calls " $2 ", which belongs in " words[i + 1]
        }'
}

problems=$(upward_includes && stray_calls "$1")
[[ -z $problems ]] || { echo "$problems" >&2 && exit 1; }
