# What a snapshot with the default tolerance must catch, shown on copies of the bundled scenes.

# keep_snapshot SCENE SECONDS [SET]: copies a scene here, and saves its snapshot.
keep_snapshot() {
    expect 0 "$RAINBOX" new . --from "$1"
    write main_test.lua <<END
fx.test("the look", function(t)
  local scene = t:open("main.lua", { size = { 320, 180 }, quality = "low", set = { ${3:-} } })
  scene:seek($2)
  t:snapshot(scene, "look")
end)
END
    expect 0 "$RAINBOX" test --update
}

# tamper FROM TO SED_SCRIPT: saves an edited copy of a file.
tamper() {
    local edited
    edited=$(sed "$3" "$1")
    [[ $edited != "$(cat "$1")" ]] || fail "'$3' no longer changes $1"
    write "$2" "$edited"
}

assert_caught() {
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "snapshot 'look' differs: expected at most"
}

test_one_missing_ball_among_several_is_caught() {
    keep_snapshot pool 5
    tamper main.lua main.lua 's/pass, state.balls,/pass, { table.unpack(state.balls, 2) },/'
    assert_caught
}

test_a_melt_that_is_2_percent_further_on_is_caught() {
    keep_snapshot melt 8 "simulate = false"
    tamper imitated.lua imitated.lua 's/:draw(pass, progress)/:draw(pass, 1.02 * progress)/'
    assert_caught
}

test_a_decay_of_97_for_98_percent_is_caught() {
    mkdir physical classic
    for mode in physical classic; do
        cd "$mode"
        keep_snapshot pool 1.5 "classic = '$mode' == 'classic'"
        tamper "$ROOT/scripts/fx/impacts.lua" fx/impacts.lua 's/wave \* 0.98/wave * 0.97/'
        assert_caught
        cd ..
    done
}
