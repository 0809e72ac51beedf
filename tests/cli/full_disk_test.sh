# shellcheck shell=bash disable=SC2154
# A limit on the size of files stands in for a full disk.

test_new_leaves_nothing_of_its_own_and_can_be_tried_again() {
    write old/a.lua 'return {}'
    write old/main.lua '-- a scene'
    write old/parts/large.lua "$(printf -- '-- %05000d' 0)"
    write used/notes.txt mine
    local folder
    for folder in deep/er/pond used; do
        expect 1 prlimit --fsize=2000 "$RAINBOX" new "$folder" --from old
        assert_contains "$stderr" "cannot write '$folder/parts/large.lua'"
    done
    assert_no_file deep
    assert_equal "$(ls -A used)" notes.txt
    expect 0 "$RAINBOX" new used --from old
    assert_same_files used/parts/large.lua old/parts/large.lua
}
