# Follows docs/tutorial.md: saves each file that it gives, and runs each of its commands.

# Prints the tutorial as a script. A block of code goes to the file named last in the text before it.
tutorial_as_script() {
    awk '
        /^```sh$/ { block = "sh"; next }
        /^```[a-z]+$/ { block = "file"; print "write " name " <<\"END_OF_FILE\""; next }
        /^```$/ { if (block == "file") print "END_OF_FILE"; block = ""; next }
        block { print; next }
        match($0, /`[a-z_]+\.(lua|frag)`:$/) { name = substr($0, RSTART + 1, RLENGTH - 3) }
    ' "$ROOT/docs/tutorial.md"
}

# As the reader runs it, but small, and a window closes by itself.
rainbox() {
    case $1 in
    test) expect 0 "$RAINBOX" "$@" ;;
    render) expect 0 "$RAINBOX" "$@" --size 64x36 --quality low ;;
    *) expect 0 "$RAINBOX" "$@" --size 64x36 --frames 3 ;;
    esac
    assert_lacks "$stderr" "warning"
    printf '%s\n' "$stdout" >>"$transcript"
}

test_the_tutorial_works_from_an_empty_folder() {
    transcript=$PWD/transcript.txt
    start_display
    tutorial_as_script >tutorial.sh
    # shellcheck source=/dev/null
    source ./tutorial.sh

    assert_equal "$(png_size corner.png)" 64x36
    assert_file snapshots/corner_test/orb.png
    assert_equal "$(grep -c '^2 passed, 0 failed$' "$transcript")" 2
    expect 0 ffprobe -v error -count_packets -show_entries stream=nb_read_packets -of csv=p=0 \
        corner.mp4
    assert_equal "$stdout" 72

    sed -i 's/25.0/9.0/' bands.frag
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "1 passed, 1 failed"
}
