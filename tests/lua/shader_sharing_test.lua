-- Equal shaders that are made while loading share one body, and unequal ones must not.
local FILE = "fx/internal/stretch.frag"
local first, again = fx.shader { fragment = FILE }, fx.shader { fragment = FILE }
local adding = fx.shader { fragment = FILE, blend = "add" }

fx.test("a shader made twice draws alike, and another blend keeps its own", function(t)
  local source = fx.texture.new { size = 1, format = "rgba32f", data = { 0.25, 0, 0, 1 } }
  local function red(shader)
    local target = fx.texture.new { size = 1, format = "rgba16f" }
    fx.pass { target = target, clear = { 0.5, 0, 0 } }:fill(shader, { u_picture = source })
    return (target:read():pixel(0, 0))
  end
  t:near({ red(first), red(again), red(adding) }, { 0.25, 0.25, 0.75 }, 0.01)
end)
