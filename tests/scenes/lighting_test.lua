-- Light levels, the material, shadows and baked light, measured on the GPU in real units.
local bake = require("fx.bake")
local builder = require("fx.builder")
local lighting = require("fx.lighting")
local material = require("fx.material")
local tree = require("fx.tree")

local WHITE = { 1, 1, 1 }
local ABOVE = { position = { 0, 0.5, 0 }, target = { 0, 0, 0 }, up = { 0, 0, -1 }, ortho = 8 }

local function within(t, actual, expected, share)
  t:near(actual, expected, share * expected)
end

-- The green of a GLSL expression, with the exposure taken out.
local function measure(light, expression)
  local target = fx.texture.new { size = 1, format = "rgba32f" }
  local source = [[#include "fx/lighting.glsl"
    out vec4 color; void main() { vec3 to_lamp; color = vec4(%s, 1.0); }]]
  fx.pass { target = target, uniforms = light.uniforms }
    :fill(fx.shader { fragment = source:format(expression) })
  return select(2, target:read():pixel(0, 0)) / light.exposure
end

-- An 8 m floor seen from above. Returns a function from x and z to r, g and b in cd/m².
local function floor_under(light, paint)
  local target = fx.texture.new { size = 33, format = "rgba32f", depth = true }
  local pass = fx.pass {
    target = target,
    camera = fx.camera(ABOVE),
    uniforms = light.uniforms,
    clear = { 0, 0, 0 },
  }
  paint:draw(pass, fx.mesh.plane { size = 8 })
  local image = target:read()
  return function(x, z)
    local r, g, b = image:pixel(16 + math.floor(4 * x), 16 + math.floor(4 * z))
    return r / light.exposure, g / light.exposure, b / light.exposure
  end
end

local function draw_roof(pass)
  pass:draw(fx.mesh.box { size = { 2, 0.1, 2 } }, fx.shader(), 0, 1, 0)
end

fx.test("an overcast day of 2000 lx has the tabulated sky", function(t)
  local light = lighting.new { sky_color = WHITE }
  within(t, measure(light, "sky_overcast(vec3(0, 1, 0), u_sky_zenith)"), 819, 0.01)
  within(t, measure(light, "sky_overcast(vec3(1, 0, 0), u_sky_zenith)"), 273, 0.01)
  within(t, math.pi * measure(light, "lighting_ambient(vec3(0), vec3(0, 1, 0))"), 2000, 0.01)
end)

fx.test(
  "a lamp of 5000 lm has the tabulated intensity, and a hooded one follows the cosine",
  function(t)
    local light =
      lighting.new { night = true, lamps = { { position = { 0, 7, 0 }, color = WHITE } } }
    local candela = measure(light, "lighting_lamp_intensity(0, vec3(0, -1, 0))")
    within(t, candela, 1592, 0.01)
    within(t, candela / (math.pi * light.lamps[1].radius ^ 2), 31800, 0.01)
    within(t, measure(light, "lighting_lamp(0, vec3(0), to_lamp)"), 32.5, 0.01)
    within(t, measure(light, "lighting_lamp_intensity(0, vec3(0.8, -0.6, 0))"), 0.6 * 1592, 0.01)
    t:equal(measure(light, "lighting_lamp_intensity(0, vec3(0, 1, 0))"), 0)
  end
)

fx.test("exposure is metered as tabulated, with a stop less at night", function(t)
  within(t, lighting.new().ev100, 9.64, 0.01)
  within(t, lighting.new({ night = true }).ev100 - 1, 3.58, 0.01)
  within(t, 0.18 * 2000 / math.pi * lighting.new().exposure, 0.119, 0.01)
end)

fx.test(
  "a matt floor sends back albedo times illuminance over pi, from sky, sun and lamps",
  function(t)
    local paint = material.new { color = { 0.5, 0.5, 0.5 }, roughness = 1 }
    local lamps = {}
    for i = 1, 32 do
      lamps[i] = { position = { 0, 7, 0 }, color = WHITE }
    end
    for lux, given in pairs {
      [2000] = { sky_color = WHITE },
      [6000] = { sky = 0, sun = 1e4, sun_direction = { 0.8, 0.6, 0 }, sun_color = WHITE },
      [32 * 32.5] = { sky = 0, lamps = lamps },
    } do
      given.fog = 0
      -- The gloss adds up to 5% to Lambert's law.
      within(t, floor_under(lighting.new(given), paint)(0, 0), 1.025 * 0.5 * lux / math.pi, 0.03)
    end
  end
)

fx.test("the gloss never sends back more light than it gets", function(t)
  local integral = [[#include "fx/brdf.glsl"
    out vec4 color;
    void main() {
      float sum = 0.0, roughness = 0.25 * (gl_FragCoord.x + 0.5);
      for (int i = 0; i < 4096; i++) {
        float y = (float(i) + 0.5) / 4096.0, turn = 2.39996 * float(i);
        vec3 to_light = vec3(sqrt(1.0 - y * y) * vec2(cos(turn), sin(turn)), y).xzy;
        sum += brdf_gloss(vec3(0, 1, 0), vec3(0, 1, 0), to_light, roughness, 0.0);
      }
      color = vec4(sum * 2.0 * BRDF_PI / 4096.0);
    }]]
  local target = fx.texture.new { size = { 4, 1 }, format = "rgba32f" }
  fx.pass { target = target }:fill(fx.shader { fragment = integral })
  local image = target:read()
  t:near(image:pixel(0, 0), 0.99, 0.02)
  t:near(image:pixel(3, 0), 1 - math.log(2), 0.005) -- the closed form at roughness 1
end)

fx.test("fog follows Beer and Lambert", function(t)
  local light = lighting.new { fog = 0.02, fog_color = { 100, 100, 100 } }
  local seen = measure(light, "lighting_fog(vec3(500.0 * u_exposure), vec3(30, 0, 40), vec3(0))")
  within(t, seen, 100 + 400 * math.exp(-1), 0.001)
end)

fx.test("fog that starts farther out is a quarter as thick at that distance", function(t)
  local light = lighting.new { fog = 0.02, fog_start = 50 }
  within(t, measure(light, "vec3(lighting_clarity(50.0) * u_exposure)"), math.exp(-1 / 4), 0.001)
end)

fx.test("maps multiply their factors, and a mask cuts holes", function(t)
  local dark = lighting.new { sky = 0, fog = 0 }
  local halves =
    fx.texture.new { size = { 2, 1 }, data = { 1, 0.2, 0, 1, 1, 1, 1, 0 }, filter = "nearest" }
  local at = floor_under(
    dark,
    material.new {
      emissive = { 10, 20, 30 },
      emissive_map = halves,
      color_map = halves,
      alpha = "mask",
    }
  )
  t:near({ at(-2, 0) }, { 10, 4, 0 }, 0.01)
  t:near({ at(2, 0) }, { 0, 0, 0 })
end)

fx.test("a normal map's red leans along u and its green along v", function(t)
  local tilted = fx.texture.new { size = 1, format = "rgba32f", data = { 0.8, 0.5, 0.9, 1 } }
  local paint = material.new { color = WHITE, roughness = 1, normal_map = tilted }
  local function lit_from(direction)
    local light = lighting.new {
      sky = 0,
      ground = { 0, 0, 0 },
      fog = 0,
      sun = 1000 * math.pi,
      sun_direction = direction,
      sun_color = WHITE,
    }
    return (floor_under(light, paint)(0, 0))
  end
  within(t, lit_from { 0.6, 0.8, 0 }, 1000, 0.03)
  within(t, lit_from { -0.6, 0.8, 0 }, 280, 0.03)
  tilted:write { 0.5, 0.8, 0.9, 1 }
  within(t, lit_from { 0, 0.8, -0.6 }, 1000, 0.03)
end)

fx.test("lamps and the sun cast shadows where geometry puts them", function(t)
  local paint = material.new { roughness = 1 }
  -- From (-2, 3), the roof's edges at x = -1 and 1 fall at -0.5 and 2.5; from the sun, at 0 and 2.
  for _, given in ipairs {
    { lamps = { { position = { 0, -5, 0 } }, { position = { -2, 3, 0 } } } },
    { sun = 1000, sun_direction = { -1, 1, 0 } },
  } do
    given.sky, given.fog, given.ground = 0, 0, { 0, 0, 0 }
    local light = lighting.new(given)
    local open = floor_under(light, paint)
    light:cast_shadows(draw_roof, { size = 256 })
    local shaded = floor_under(light, paint)
    t:ok(open(1, 0) > 1)
    t:near(shaded(1, 0), 0, 1e-3)
    for _, x in ipairs { -1, 3 } do
      within(t, shaded(x, 0), open(x, 0), 0.01)
    end
  end
end)

fx.test("baked light matches the sky and the lamps in the open", function(t)
  local lamp = { position = { 0, 7, 0 }, color = WHITE }
  local box = { min = { -2, 0, -2 }, max = { 2, 2, 2 }, size = 32 }
  local day, night =
    lighting.new { sky_color = WHITE }, lighting.new { sky = 0, night = true, lamps = { lamp } }
  local oven = bake.new(day, function() end, box)
  within(t, select(4, oven:floor(fx.mesh.plane { size = 4 }, 1):read():pixel(1, 1)), 7 / 9, 0.01)
  day:use(oven:volume(0.5))
  within(t, math.pi * measure(day, "lighting_ambient(vec3(0), vec3(0, 1, 0))"), 2000, 0.1)

  box.glows = { lamp }
  night:use(bake.new(night, function() end, box):volume(0.25))
  local lux = 2 * 1592 / 6 ^ 2 -- a lamp and a glow, at the height that is looked up
  within(t, math.pi * measure(night, "lighting_ambient(vec3(0, 0.75, 0), vec3(0, 1, 0))"), lux, 0.1)
end)

fx.test("baked light is dim under a roof", function(t)
  local light, paint = lighting.new { fog = 0 }, material.new()
  light:use(
    bake.new(light, draw_roof, { min = { -4, 0, -4 }, max = { 4, 2, 4 }, size = 128 }):volume(0.25)
  )
  local at = floor_under(light, paint)
  -- A 2 m square, 0.7 m above the point looked up, hides 72% of an even sky and more of this one.
  t:ok(at(0, 0) < 0.4 * at(3.5, 3.5))
end)

fx.test("leaves that are promised baked light look as they do without the promise", function(t)
  local b = builder.new()
  tree.build(b, { height = 9, cards = 200 })
  local leaves = b:meshes().leaves
  local light = lighting.new { night = true, lamps = { { position = { 3, 6, 3 } } } }
  local function picture(baked)
    local target = fx.texture.new { size = 48, format = "rgba16f", depth = true }
    local camera = fx.camera { position = { 0, 5, 12 }, target = { 0, 5, 0 } }
    local pass =
      fx.pass { target = target, camera = camera, uniforms = light.uniforms, clear = { 0, 0, 0 } }
    tree.foliage({ baked = baked }):draw(pass, leaves)
    return target:read()
  end
  local strict = { tolerance = 0.004 }
  t:ok(t:difference(picture(true), picture(false), strict) > 0, "a broken promise shows")
  local box = { min = { -5, 0, -5 }, max = { 5, 10, 5 }, size = 32 }
  light:use(bake.new(light, function() end, box):volume(1))
  t:equal(t:difference(picture(true), picture(false), strict), 0)
end)

fx.test("mistakes in lamps and materials are named", function(t)
  t:fails(function()
    lighting.new { lamps = { { position = { 0, 1, 0 }, lumen = 5 } } }
  end, "did you mean 'lumens'?")
  t:fails(function()
    lighting.new { lamps = { {} } }
  end, "lamp 1: option 'position' is required")
  t:fails(function()
    material.new { alpha = "masked" }
  end, "did you mean 'mask'?")
  t:fails(function()
    bake.new(lighting.new(), print, { min = { 0, 0, 0 }, max = { 1, 0, 1 } })
  end, "'max' must be above 'min'")
end)

for name, change in pairs {
  materials = { "sun", 0 },
  lamps = { "lumens", 300 },
  builders = { "storeys", 1 },
} do
  fx.test(("the scene '%s' shows a change of '%s'"):format(name, change[1]), function(t)
    local scene = t:open(name, { size = { 96, 54 }, quality = "low" })
    local before = scene:image()
    scene:set(change[1], change[2])
    local after = scene:image()
    t:ok(t:difference(before, after) > 0.03)
    t:ok(t:difference(after, fx.texture.new { size = { 96, 54 } }) > 0.1, "it is not black")
  end)
end
