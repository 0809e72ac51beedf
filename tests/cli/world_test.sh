# fx.world across the reloads of `render --watch`.

# Waits for the nth frame, and leaves the outcomes of the latest bake in $bake.
wait_for_bake() {
    wait_for_text log 'drawn' "$1"
    bake=$(grep '^fx.cache("world [a-z]*")' log | tail -n 3 | cut -d ' ' -f 3 | xargs)
}

test_a_save_bakes_again_only_what_it_changed() {
    write main.lua <<'END'
local world = require("fx.world").new { night = true, rain = 12 }
world:ground {}
world:add(fx.mesh.box(), { position = { 1, 0.5, 0 }, material = { color = { 0.7, 0, 0 } } })
world:add(fx.mesh.sphere(), { position = function(t) return { 0, 0.5, 0 } end })
world:text("13", { neon = true })
world:lamp { position = { 0, 3, 0 } }
local camera = fx.camera { position = { 0, 2, 6 } }
function fx.draw()
  world:draw(camera)
  print("drawn")
end
END
    RAINBOX_CACHE_LOG=1 spawn log "$RAINBOX" render main.lua --watch --size 8x8 --quality low -o out.png
    wait_for_bake 1
    sed -i 's/rain = 12/rain = 30/; s/0, 2, 6/0, 2, 7/' main.lua
    wait_for_bake 2
    assert_equal "$bake" "reused reused reused"
    sed -i 's/0.7, 0, 0/0, 0.7, 0/' main.lua
    wait_for_bake 3
    assert_equal "$bake" "reused reused built"
    sed -i 's/1, 0.5, 0/2, 0.5, 0/' main.lua
    wait_for_bake 4
    assert_equal "$bake" "built built built"
    assert_lacks "$(cat log)" "warning"
}
