-- `--set classic=true`: the classic wave, water and lens, in place of the world's own. It shows how
-- to take over a world's passes and parts.
local builder = require("fx.builder")
local flood = require("fx.flood")
local lens = require("fx.lens")
local wave = require("fx.wave")

local classic = {}

classic.LEVEL = 0.1 -- metres: just over the crown of the road
local RISE_S = 10

-- The classic wave works in the mesh's own space, so the sheet is built where the impacts are.
local function sheet_mesh(width)
  local b, columns = builder.new(), fx.quality == "low" and 20 or 80
  b:sheet({}, columns, 4 * columns, function(u, v)
    return width * (u - 0.5), 0, 2 - 24 * v - 55 * v ^ 12
  end)
  return b:mesh()
end

---Call it once everything has been added.
---@param world fx.World
---@param road table The plan's.
function classic.install(world, road)
  local mesh = fx.cache("classic sheet", sheet_mesh, road.width)
  local shader =
    fx.shader { vertex = "fx/wave.vert", fragment = "shaders/flood.frag", blend = "premultiplied" }
  local uniforms = fx.uniforms { u_noise = fx.texture.load("fx/noise.png"), u_wave_scale = 0.04 }
  world:prepare()
  world.parts.lens = lens.new { classic = true }

  local draw_ground = world.passes.ground --[[@as function]]
  function world.passes.ground(_, frame)
    frame.water_level = nil
    draw_ground(world, frame)
    wave.send(uniforms, world.state.impacts)
    uniforms.u_line = flood.classic_line(frame.time, RISE_S)
    frame.pass:draw(mesh, shader, uniforms, 0, classic.LEVEL, 0)
  end
end

return classic
