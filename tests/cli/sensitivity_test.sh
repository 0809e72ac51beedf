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

# Runs Lua ahead of the scene's own.
tamper() { printf '%s\n%s\n' "$1" "$(cat main.lua)" >main.lua; }

assert_caught() {
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "snapshot 'look' differs: expected at most"
}

test_one_missing_ball_among_several_is_caught() {
    keep_snapshot pool 5
    tamper 'local all = require "fx.balls"
        local draw = all.draw
        function all.draw(pass, list, ...) draw(pass, { table.unpack(list, 2) }, ...) end'
    assert_caught
}

test_a_melt_that_is_2_percent_further_on_is_caught() {
    keep_snapshot melt 8
    tamper 'local library = require "fx.melt"
        local draw = library.draw
        function library.draw(pass, thing, progress) draw(pass, thing, progress * 1.02) end'
    assert_caught
}

test_a_decay_of_97_for_98_percent_is_caught() {
    mkdir physical classic
    for mode in physical classic; do
        cd "$mode"
        keep_snapshot pool 1.5 "classic = '$mode' == 'classic'"
        sed 's/wave \* 0.98/wave * 0.97/' "$ROOT/scripts/fx/impacts.lua" | write fx/impacts.lua
        assert_caught
        cd ..
    done
}
