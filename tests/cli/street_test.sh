# A copy of the street, changed as docs/street.md says.

copy_street() { expect 0 "$RAINBOX" new mine --from street; }

# Adds what is on the standard input to the end of the plan.
extend_plan() {
    { sed '/^return plan$/d' "$ROOT/scripts/scenes/street/plan.lua" && cat && echo "return plan"; } >mine/plan.lua
}

test_the_recipes_work_and_the_markings_follow_the_width() {
    copy_street
    cp "$ROOT/scripts/scenes/courtyard/van.glb" mine/dog.glb
    awk '/^```$/ { code = 0 } code; /^```lua$/ { code = 1 }' "$ROOT/docs/street.md" | extend_plan
    sed -i 's/^  width = 7,/  width = 10,/' mine/plan.lua
    write mine/above.lua <<'END'
require("views").camera = function()
  return fx.camera { position = { 0, 2, -7 }, target = { 0, 0, -7 }, up = { 0, 0, -1 }, ortho = 2, near = 0.1 }
end
require("main")
END
    write mine/above_test.lua <<'END'
fx.test("from above", function(t)
  local set = { rain = 0, balls = false, lens = false }
  local image = t:open("above.lua", { size = { 320, 40 }, quality = "low", set = set }):image()
  local function yellow(x) -- 20 pixels to the metre
    local red, _, blue = image:pixel(math.floor(160 + 20 * x), 20)
    return red - blue
  end
  t:ok(yellow(-4.48) > 0.08, "the line is 0.52 m from the kerb")
  t:ok(yellow(-2.98) < 0.02, "and no longer where it was")
  local darkest = 1
  for x = 160 + 20 * 5.7, 160 + 20 * 6.7 do
    darkest = math.min(darkest, (image:pixel(x, 20)))
  end
  t:ok(darkest < 0.5 * image:pixel(160 - 20 * 6.2, 20), "the van's windscreen, on pale slabs")
end)
END
    expect 0 "$RAINBOX" test mine/above_test.lua
}

test_a_mistake_in_the_plan_gives_its_place_and_the_choices() {
    copy_street
    while IFS='|' read -r mistake message; do
        extend_plan <<<"plan.left_shops, plan.right_shops, plan.trees = {}, {}, {} $mistake"
        expect 1 "$RAINBOX" render mine --size 8x8 --quality low -o out.png
        assert_matches "$stderr" "plan.lua: $message"
    done <<'END'
plan.tres = {}|plan: unknown name 'tres' \(known: cars, .*trees
plan.road.width = 2|road: 'width' must be from 5 to 20 metres
plan.left_shops[1] = { goods = "cheese" }|left_shops\[1\]: .*'cheese'.*books
plan.furniture.bolard = { { 1, 2 } }|furniture.bolard\[1\]: .*bollard
plan.trees[1] = { 4 }|trees\[1\]: expected two numbers
plan.cars[2].kind = "tank"|cars\[2\]: .*'tank'.*taxi
END
}
