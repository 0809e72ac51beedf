-- Water, honey, paint, wax or metal pours into a cup until it runs over; drop a model in its place.
local builder, liquid, material =
  require("fx.builder"), require("fx.liquid"), require("fx.material")

fx.param("look", "water", { choices = { "water", "honey", "paint", "wax", "metal" } })
fx.param("model", "", { help = "a model's path; none is a cup" })
fx.param("sway", 0.018, { min = 0, max = 0.08, help = "of the spout, in metres" })

local POURING, LOOP = 7, 11 -- seconds
local SPOUT, RADIUS = 0.235, 0.012 -- metres: its height, and the jet's
local PAINTS =
  { { 0.7, 0.02, 0.03 }, { 0.85, 0.55, 0.02 }, { 0.01, 0.12, 0.6 }, { 0.8, 0.8, 0.75 } }

local function turned(outline)
  local points, profile, b = {}, {}, builder.new()
  for i = 1, #outline, 2 do
    points[#points + 1] = { outline[i] / 1000, outline[i + 1] / 1000, 0 }
  end
  for _, point in ipairs(builder.curve(points, fx.quality == "low" and 2 or 5)) do
    table.move({ math.max(point.x, 0), point.y }, 1, 2, #profile + 1, profile)
  end
  b:lathe({}, { 0, 0, 0 }, profile, fx.quality == "low" and 32 or 72)
  return b:mesh()
end

-- Radii and heights in millimetres.
-- stylua: ignore start
local dish = turned {
  0,-9, 150,-9, 166,-6, 176,18, 180,44, 173,48, 166,43, 160,16, 148,2, 130,0.5, 100,0.5, 0,0.5,
}
local cup = turned {
  0,0, 34,0, 36,5, 17,14, 13,38, 24,54, 50,70, 64,100, 59,105, 53,100, 41,80, 18,69, 0,67,
}
local spout = turned { 0,0, 13,0, 16,1, 17,8, 15,16, 15,60, 15,300 }
-- stylua: ignore end

local studio = require("fx.environment").new { source = "studio" }
local light = studio:lighting { sun = 1800, sun_direction = { -0.5, 0.8, 0.35 }, ev100 = 10.2 }
local picture = require("fx.picture").new { contrast = 1.3, saturation = 1.1, vignette = 0.4 }
local camera =
  fx.camera { position = { 0.2, 0.3, 0.56 }, target = { 0, 0.085, 0 }, fov = 30, near = 0.02 }

local slate = material.new { color = { 0.05, 0.065, 0.08 }, roughness = 0.6 }
local brass =
  material.new { color = { 0.9, 0.6, 0.3 }, metallic = 1, roughness = 0.28, environment = studio }
local glaze = material.new { roughness = 0.3, environment = studio, hook = "glaze.glsl" }
local tabletop = fx.mesh.plane { size = 20 }

local thing = fx.params.model ~= "" and require("fx.model").load(fx.params.model) or nil
local fit, solids = thing and thing:fit(0.17), { dish, not thing and cup or nil }
for _, part in ipairs(thing and thing.parts or {}) do
  solids[#solids + 1] = { mesh = part.mesh, transform = fit }
end

local poured = liquid.new {
  look = fx.params.look,
  min = { -0.18, 0, -0.18 },
  max = { 0.18, SPOUT + 0.02, 0.18 },
  material = { environment = studio },
}
poured:collide(solids)

local function spout_at(time)
  return fx.vec3(
    fx.params.sway * math.sin(1.7 * time),
    SPOUT,
    fx.params.sway * math.cos(1.1 * time)
  )
end

function fx.update(dt)
  if fx.tick % (60 * LOOP) == 0 then poured:clear() end
  local seconds = fx.time % LOOP
  if seconds < POURING then
    poured:pour {
      position = spout_at(fx.time) + fx.vec3(0, 0.006, 0),
      radius = RADIUS * math.min((POURING - seconds) / 0.6 + 0.1, 1),
      velocity = { 0, -0.5, 0 },
      color = fx.params.look == "paint" and PAINTS[seconds // 0.9 % #PAINTS + 1] or nil,
    }
  end
  poured:update(dt)
end

local function draw_solids(pass)
  glaze:draw(pass, dish)
  brass:draw(pass, spout, spout_at(fx.time))
  if thing then return thing:draw(pass, fit) end
  brass:draw(pass, cup)
end

local around = { center = { 0, 0.1, 0 }, radius = 0.3 }
function fx.draw()
  light:cast_shadows(function(pass)
    draw_solids(pass)
    if not poured.see_through then poured:draw_depth(pass) end
  end, around)
  local pass = picture:begin(camera, light.uniforms)
  draw_solids(pass)
  slate:draw(pass, tabletop, 0, -0.009, 0)
  poured:draw(pass, picture.hdr)
  picture:finish()
end
