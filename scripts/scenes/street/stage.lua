-- The street that stands still: built, lit and ready to draw. What is slow is kept by `fx.cache`,
-- so that an edit elsewhere reloads at once.
local baking = require("parts.baking")
local flood = require("fx.flood")
local ground = require("parts.ground")
local prelit = require("parts.prelit")
local scenery = require("fx.scenery")
local town = require("parts.town")

local stage = {}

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
  local maps = fx.cache("textures", scenery.maps)
  local baked = fx.cache("light", baking.run, built, rough, maps, sky)
  local shelter, paving = fx.cache("ground", baking.ground, built, maps, wind)
  local light = baking.light(built, sky)
  light:use(baked.volume)
  local probe = { uniforms = fx.uniforms(baked.probe) }
  local low, floor = rough == built, baked.floor
  if low then
    paving, floor =
      fx.cache("lit ground", baking.lit_ground, paving, floor, light.uniforms.u_sky_zenith), {}
  end

  -- Reflections, and all of low quality, show a plainer town whose light is in its vertices.
  local function version(meshes, lit)
    local look =
      scenery.new { night = sky.night, baked = true, probe = true, plain = lit ~= nil, maps = maps }
    local dressed = look:dress(lit and prelit.others(meshes) or meshes)
    return { look = look, dressed = dressed, prelit = lit and prelit.drawable(lit) }
  end
  return {
    light = light,
    probe = probe,
    cover = { uniforms = fx.uniforms(shelter) },
    basin = fx.cache("basin", survey),
    uniforms = { fx.uniforms { u_flash = 0 }, light.uniforms, probe.uniforms },
    ground = built.ground,
    paving = { fx.uniforms(paving), fx.uniforms(floor) },
    mirrored = version(rough.meshes, low and baked.prelit_far or baked.prelit),
    low = low,
    fine = version(built.meshes, low and baked.prelit or nil),
  }
end

---Brings the leaves, the walls and the sky to the frame's time and weather.
---@param street table
---@param wetness number
---@param flash number Lightning, from 0 to 1.
function stage.prepare(street, wetness, flash)
  street.fine.look:set(wetness)
  street.mirrored.look:set(wetness)
  street.light:set_flash(flash)
  street.uniforms[1].u_flash = flash
end

---Draws all that is solid, but for the ground.
---@param street table
---@param pass fx.Pass
---@param mirrored? boolean
function stage.draw_solid(street, pass, mirrored)
  local version = mirrored and street.mirrored or street.fine
  prelit.draw(pass, version.prelit)
  version.dressed:draw(pass)
  -- At low quality the road has no highlights, so the bulbs themselves are mirrored.
  if street.low or not mirrored then street.fine.dressed:draw_bulbs(pass) end
end

---Draws the sky, then glass, lettering and wires.
---@param street table
---@param pass fx.Pass
---@param mirrored? boolean
function stage.draw_rest(street, pass, mirrored)
  local version = mirrored and street.mirrored or street.fine
  street.light:draw_sky(pass)
  version.dressed:draw_blended(pass)
end

return stage
