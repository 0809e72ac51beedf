-- The wet road: rings, the mirror, and the water that stands on it, physical or classic.
local builder = require("fx.builder")
local flood = require("fx.flood")
local mirror = require("fx.mirror")
local ripples = require("fx.ripples")
local stage = require("stage")
local water = require("fx.water")
local wave = require("fx.wave")

local road = {}

road.CLASSIC_LEVEL = 0.1 -- metres: just over the crown of the road
local CLASSIC_RISE_S = 10
local MIRROR_ROWS = 480 -- ripples hide any finer detail
local RINGING = 0.25 -- the share of the rain that rings, so that reflections show between rings

-- The classic wave works in the mesh's own space, so the sheet is built where the impacts are.
local function sheet_mesh()
  local b, columns = builder.new(), fx.quality == "low" and 20 or 80
  b:sheet({}, columns, 4 * columns, function(u, v)
    return 7 * u - 3.5, 0, 2 - 24 * v - 55 * v ^ 12
  end)
  return b:mesh()
end

local function classic_sheet()
  return {
    mesh = fx.cache("classic sheet", sheet_mesh),
    shader = fx.shader {
      vertex = "fx/wave.vert",
      fragment = "shaders/flood.frag",
      blend = "premultiplied",
    },
    uniforms = fx.uniforms { u_noise = fx.texture.load("fx/noise.png"), u_wave_scale = 0.04 },
  }
end

---@param street table From `stage.new`.
---@param ball_radius number
---@param classic boolean
---@param polish boolean
---@return table surface
function road.new(street, ball_radius, classic, polish)
  local low = fx.quality == "low"
  local rings = ripples.new {
    radii = { 0.6 * ball_radius },
    drop_mm = 6,
    rain_gain = 0.9,
    gain = 6,
    limit = low and 1 or 3,
  }
  local scale = polish and 1 or math.min(low and 0.35 or 0.5, MIRROR_ROWS / fx.height)
  local glass = mirror.new { scale = scale, roughness = 0.2, compact = not low }
  local wet = water.new {
    ripples = rings,
    mirror = glass,
    probe = polish and street.probe or nil,
    lamps = 6,
    sun = false,
  }
  return {
    street = street,
    rings = rings,
    mirror = glass,
    wet = wet,
    shader = fx.shader {
      fragment = low and "shaders/ground_low.frag" or "shaders/ground.frag",
      defines = wet:defines({ LIGHTING_SIMPLE = true, RIPPLES_LIMIT = rings.limit }),
      cull = "back",
    },
    uniforms = wet:uniforms_with(table.unpack(street.paving)),
    sheet = classic and classic_sheet() or nil,
  }
end

---Draws the rings and the mirror, ahead of the picture.
---@param surface table
---@param camera fx.Camera
---@param state table The scene's weather, flood and impacts.
---@param draw_moving fun(pass: fx.Pass) Draws what moves, for its reflection.
function road.prepare(surface, camera, state, draw_moving)
  local sheet, level = surface.sheet, state.flood.level
  surface.wet:set(sheet and -1 or level, state.weather.wetness)
  surface.rings:prepare(RINGING * state.weather.rate, state.impacts)
  if sheet then
    wave.send(sheet.uniforms, state.impacts)
    sheet.uniforms.u_line = flood.classic_line(fx.time, CLASSIC_RISE_S)
  end
  local pass = surface.mirror:begin(camera, level, surface.street.uniforms)
  draw_moving(pass)
  stage.draw_solid(surface.street, pass, true)
  stage.draw_rest(surface.street, pass, true)
  surface.mirror:finish()
end

---Draws the ground, and then any classic water over it.
---@param surface table
---@param pass fx.Pass
function road.draw(surface, pass)
  pass:draw(surface.street.ground, surface.shader, surface.uniforms)
  local sheet = surface.sheet
  if sheet then pass:draw(sheet.mesh, sheet.shader, sheet.uniforms, 0, road.CLASSIC_LEVEL, 0) end
end

return road
