# fx.cache across the reloads of `render --watch`.

start() {
    loads=1
    RAINBOX_CACHE_LOG=1 spawn log "$RAINBOX" render main.lua --watch --size 8x8 -o out.png
    wait_for_text log 'value:'
}

# edit FILE SED_SCRIPT OUTCOME VALUE: the reload must end with that outcome and printed value.
edit() {
    sed -i "$2" "$1"
    loads=$((loads + 1))
    wait_for_text log 'value:' "$loads"
    assert_contains "$(grep '^fx.cache' log | tail -n 1)" "): $3"
    assert_equal "$(grep '^value:' log | tail -n 1)" "value: $4"
}

test_a_builder_runs_again_only_when_what_it_depends_on_changes() {
    write helper.lua 'return { scale = function(x) return x * 2 end }'
    write number.txt 10000
    write main.lua <<'END'
local helper = require("helper")
local unrelated = 0.98
local settings = { offset = fx.vec2(100, 0) }
BONUS, OTHER = 1000, 1
fx.param("extra", 100000)
local function build(x)
  local sum = helper.scale(x) + settings.offset.x + BONUS + tonumber(fx.read("number.txt"))
  return fx.cache("inner", function() return sum + fx.params.extra end)
end
print(("value: %d"):format(fx.cache("sum", build, 1)))
END
    start
    edit main.lua 's/0.98/0.97/; s/1000, 1$/1000, 2/; 1i local moved_down = 1' reused 111102
    edit number.txt 's/1/2/' built 121102
    edit main.lua 's/build, 1/build, 2/' built 121104
    edit helper.lua 's/\* 2/* 3/' built 121106
    edit main.lua 's/vec2(100/vec2(200/' built 121206
    edit main.lua 's/= 1000,/= 2000,/' built 122206
    edit main.lua 's/100000/200000/' built 222206
    edit main.lua 's/sum + fx/-sum + fx/' built 177794
}

test_a_builder_that_changes_something_outside_itself_always_runs() {
    write main.lua <<'END'
local count, state = 0, fx.state({ n = 0 })
fx.cache("effect", function() count = count + 1 end)
print("value: " .. count + (GLOBAL or 0) + state.n)
END
    start
    edit main.lua '$a --' 'not kept' 1
    for effect in 'GLOBAL = 1' '_ENV["GLO" .. "BAL"] = 1' 'load("GLOBAL = 1")()' 'fx.state().n = 1'; do
        edit main.lua "2c fx.cache('effect', function() $effect end)" 'not kept' 1
        edit main.lua '$a --' 'not kept' 1
    done
}

test_a_hit_gives_fresh_copies_and_the_same_random_numbers() {
    write main.lua <<'END'
local function build()
  local texture = fx.texture.new({ size = 1, format = "r32f", data = { 1 } })
  return { texture = texture, mesh = fx.mesh.box(), roll = math.random(1e9) }, nil, 3
end
local made, _, three = fx.cache("made", build)
local pixel = fx.cache("chained", function(given) return (given.texture:read():pixel(0, 0)) end, made)
print("value: " .. pixel + three + made.mesh:counts() .. " " .. made.roll .. " " .. math.random(1e9))
made.texture:write({ 5 })
made.roll = 0
END
    expect 0 "$RAINBOX" render main.lua --size 8x8 -o out.png --trust # which never reuses
    assert_matches "$stdout" '^value: (28.0 .*)'
    local uncached=${BASH_REMATCH[1]}
    start
    edit main.lua '$a --' reused "$uncached"
    assert_equal "$(grep -c '): reused' log)" 2
}

test_a_hit_still_makes_a_change_of_its_parameter_replay() {
    write main.lua <<'END'
fx.param("count", 1)
fx.state({ count = fx.cache("count", function() return fx.params.count end) })
END
    write a_test.lua <<'END'
fx.test("replays", function(t)
  t:open("main.lua")
  local scene = t:open("main.lua")
  scene:set("count", 2)
  t:equal(scene:state().count, 2)
end)
END
    RAINBOX_CACHE_LOG=1 expect 0 "$RAINBOX" test
    assert_contains "$stdout$stderr" '): reused'
}

test_objects_in_state_keep_their_order_through_a_reload() {
    write main.lua <<'END'
local state = fx.state({ alive = {}, loads = 0 })
state.loads = state.loads + 1
local _ = fx.width -- so that a resize reloads
function fx.update()
  state.alive[{ id = fx.tick }] = true
  local ids = {}
  for key in pairs(state.alive) do ids[#ids + 1] = key.id end
  if fx.tick == 30 then print(state.loads, table.concat(ids, " ")) end
end
END
    printf '%s\n' 'rainbox recording 1' 'seed 0' 'size 8x8' 'quality low' 'ticks 30' \
        '20 size 9x9' >resize.replay
    expect 0 "$RAINBOX" render main.lua --replay resize.replay --time 0.5 -o out.png
    assert_equal "$stdout" $'2\t'"$(seq -s ' ' 30)"
}
