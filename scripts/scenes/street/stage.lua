-- The street that stands still: built, lit and ready to draw. What is slow is kept by `fx.cache`,
-- so that an edit elsewhere reloads at once.
local baking = require("parts.baking")
local flood = require("fx.flood")
local ground = require("parts.ground")
local looks = require("parts.looks")
local textures = require("parts.textures")
local town = require("parts.town")

local stage = {}

local SWAY_M, SWAY_PERIOD_S = 0.025, 12

local function survey()
  -- Leaves half block the grates, or the street would never flood.
  local drains = {}
  for i = 1, 8 do
    drains[i] = { height = 0.012, perimeter = 0.2, area = 0.01 }
  end
  return flood.basin {
    height = ground.road,
    min = { -ground.KERB_X, ground.FAR_Z },
    max = { ground.KERB_X, ground.NEAR_Z },
    catchment = 2400,
    drains = drains,
  }
end

---@param plan table
---@param sky fx.LightingOptions
---@param wind number[]
---@return table street
function stage.new(plan, sky, wind)
  local built = fx.cache("town", town.build, plan, fx.quality)
  -- The sky is looked at from dozens of directions, for which a rough town will do.
  local rough = fx.quality == "low" and built or fx.cache("rough town", town.build, plan, "low")
  local maps = fx.cache("textures", textures.build)
  local baked = fx.cache("light", baking.run, built, rough, maps, sky)
  local shelter, paving = fx.cache("ground", baking.ground, built, maps, wind)
  local light, shared, bulb_gain = baking.light(built, sky)
  light:use(baked.volume)
  local probe = { uniforms = fx.uniforms(baked.probe) }
  local low, floor = rough == built, baked.floor
  rough.meshes.prelit = low and baked.prelit_far or baked.prelit
  local mirrored = looks.new(rough.meshes, maps, bulb_gain, sky.night)
  if low then
    built.meshes.prelit = baked.prelit
    paving, floor =
      fx.cache("lit ground", baking.lit_ground, paving, floor, light.uniforms.u_sky_zenith), {}
  end
  return {
    light = light,
    probe = probe,
    cover = { uniforms = fx.uniforms(shelter) },
    basin = fx.cache("basin", survey),
    uniforms = { shared, light.uniforms, probe.uniforms },
    ground = built.meshes.ground,
    paving = { fx.uniforms(paving), fx.uniforms(floor) },
    mirrored = mirrored,
    low = low,
    fine = looks.new(built.meshes, maps, bulb_gain, sky.night, mirrored),
    sway = fx.vec2(SWAY_M, 0),
  }
end

---Brings the leaves, the walls and the sky to the frame's time and weather.
---@param street table
---@param wetness number
---@param flash number Lightning, from 0 to 1.
function stage.prepare(street, wetness, flash)
  local shared = street.uniforms[1]
  street.sway.y = fx.time / SWAY_PERIOD_S % 1 * 2 * math.pi
  street.fine.leaves.u_sway, street.mirrored.leaves.u_sway = street.sway, street.sway
  street.light:set_flash(flash)
  shared.u_flash = flash
  if not street.low then shared.u_wetness = wetness end
end

---Draws all that is solid, but for the ground.
---@param street table
---@param pass fx.Pass
---@param mirrored? boolean
function stage.draw_solid(street, pass, mirrored)
  looks.draw(pass, mirrored and street.mirrored.solid or street.fine.solid)
  -- At low quality the road has no highlights, so the bulbs themselves are mirrored.
  if street.low or not mirrored then looks.draw(pass, street.fine.bulbs) end
end

---Draws the sky, then glass, lettering and wires.
---@param street table
---@param pass fx.Pass
---@param mirrored? boolean
function stage.draw_rest(street, pass, mirrored)
  street.light:draw_sky(pass)
  looks.draw(pass, mirrored and street.mirrored.blended or street.fine.blended)
end

return stage
