-- Conway's Life on a torus, from one glider.
local SIDE = 16

local cells = fx.texture.new({
  size = SIDE,
  wrap = "repeat",
  filter = "nearest",
  format = "r32f",
  keep = "cells",
})
local spare = fx.texture.new({ size = SIDE, format = "r32f" })
if not cells.restored then
  local data = {}
  for i = 1, SIDE * SIDE do
    data[i] = 0
  end
  for _, cell in ipairs(require("glider")) do
    data[cell[2] * SIDE + cell[1] + 1] = 1
  end
  cells:write(data)
end

local u = fx.uniforms({ u_cells = cells })
local step = fx.shader({ fragment = "step.frag" })
local show = fx.shader({
  fragment = [[
    uniform sampler2D u_cells;
    in vec2 v_uv;
    out vec4 color;
    void main() { color = vec4(texture(u_cells, v_uv).r, 0.5 * v_uv, 1.0); }
  ]],
})

function fx.update()
  fx.pass({ target = spare }):fill(step, u)
  cells:swap(spare)
end

function fx.draw()
  fx.pass():fill(show, u)
end
