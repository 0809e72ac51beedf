local gpu = require("water.gpu")
local lighting = require("fx.lighting")
local water = require("fx.water")

local function film(kind, expression, points)
  return gpu.map("fx/wet.glsl", kind, expression, points)
end

-- Level ground of albedo 0.3 under a white light of 1, seen from `eye`.
local function shade(wet, light, eye, diffuse)
  local shader = fx.shader {
    defines = wet:defines(),
    fragment = [[
      #include "fx/water.glsl"
      uniform vec3 u_eye; uniform float u_diffuse; out vec4 color;
      void main() {
        WetGround ground = wet_ground(vec3(0), vec3(0, 1, 0), vec3(0.3));
        color = vec4(water_ground(ground, u_eye, vec3(u_diffuse), 1.0, vec3(0)), 1.0);
      }
    ]],
  }
  local target = gpu.target(1)
  local uniforms = wet:uniforms_with(fx.uniforms { u_eye = eye, u_diffuse = diffuse })
  fx.pass { target = target, uniforms = light.uniforms }:fill(shader, uniforms)
  return { target:read():pixel(0, 0) }
end

local function darkness(lamps)
  return lighting.new { sky = 0, fog = 0, lamps = lamps, ev100 = 10 }
end

fx.test("a film traps the light that mean Fresnel says", function(t)
  local angles, mean = {}, 0
  for i = 1, 500 do
    angles[i] = (i - 0.5) / 500 * math.pi / 2
  end
  local weighted = "fresnel(cos(p.x), WATER_IOR) * sin(2.0 * p.x)"
  for _, value in ipairs(gpu.map("fx/reflection.glsl", "float", weighted, angles)) do
    mean = mean + value * math.pi / 2 / 500
  end
  gpu.within(t, mean, 0.0664, 0.01)
  gpu.within(t, film("float", "WET_TRAPPED", { 0 }), { 0.475 }, 0.01)
end)

fx.test("porous things darken, and others only gain gloss", function(t)
  local albedos = film("vec3", "wet_albedo(vec3(0.1, 0.3, 0.8), p.x)", { 1, 0 })
  gpu.within(t, albedos[1], { 0.0552, 0.184, 0.678 }, 0.01)
  t:near(albedos[2], { 0.1, 0.3, 0.8 })
  t:near(
    film("float", "wet_roughness(p.x, p.y)", { { 0.8, 0 }, { 0.8, 1 }, { 0.1, 1 } }),
    { 0.8, 0.25, 0.1 }
  )
  t:near(film("float", "wet_puddle(p.x)", { 0, 0.001, 0.002 }), { 0, 0.5, 1 }, 1e-5)
end)

fx.test("dry ground is paler than wet, and a puddle has a damp rim", function(t)
  local wet, light = water.new(), darkness()
  local function seen(level, wetness)
    wet:set(level, wetness)
    return shade(wet, light, { 0, 2, 0 }, 1)[1]
  end
  gpu.within(t, { seen(-1, 0), seen(-1, 1), seen(-0.001, 0) }, { 0.288, 0.180, 0.180 }, 0.01)
end)

fx.test("silt hides the bed of a deep puddle", function(t)
  local wet = water.new { murk = { 0.02, 0.02, 0.02 } }
  wet:set(0.05)
  local expected = {}
  for i, absorption in ipairs { 4.340, 6.0565, 10.00922 } do
    local through = math.exp(-absorption * 0.1)
    expected[i] = (1 - 0.0204) * (through * 0.184 + (1 - through) * 0.02)
  end
  gpu.within(t, shade(wet, darkness(), { 0, 2, 0 }, 1), expected, 0.01)
end)

fx.test("a puddle is clear underfoot and a mirror far off", function(t)
  local wet, light = water.new(), lighting.new { sky_color = { 1, 1, 1 }, fog = 0 }
  wet:set(0.003)
  for degrees, share in pairs { [0] = 0.0204, [60] = 0.0597, [80] = 0.348 } do
    local angle = math.rad(degrees)
    local sky = 819 * light.exposure * (1 + 2 * math.cos(angle)) / 3
    gpu.within(
      t,
      shade(wet, light, { 9 * math.sin(angle), 9 * math.cos(angle), 0 }, 0)[1],
      share * sky,
      0.01
    )
  end
end)

fx.test("fog veils wet ground by its distance", function(t)
  local wet = water.new()
  local light = lighting.new { sky = 0, fog = 0.1, fog_color = { 1.2, 1.2, 1.2 }, ev100 = 0 }
  wet:set(-1)
  gpu.within(t, shade(wet, light, { 0, 10, 0 }, 0)[1], 1 - math.exp(-1), 0.01)
end)

fx.test("wet asphalt stretches a lamp 3.63 times as tall as wide", function(t)
  local wet, target = water.new(), gpu.target(128)
  local light =
    darkness { { position = { 0, 7, -30 }, hooded = false, radius = 0.01, color = { 1, 1, 1 } } }
  local camera = fx.camera { position = { 0, 1.6, 0 }, target = { 0, 0, -5.58 }, fov = 16 }
  local shader = fx.shader {
    defines = wet:defines(),
    fragment = [[
      #include "fx/water.glsl"
      uniform vec3 u_camera; in vec3 v_position; out vec4 color;
      void main() {
        WetGround ground = wet_ground(v_position, vec3(0, 1, 0), vec3(0));
        ground.roughness = 0.18;
        color = vec4(water_ground(ground, u_camera), 1.0);
      }
    ]],
  }
  wet:set(-1)
  fx.pass { target = target, camera = camera, uniforms = light.uniforms, clear = { 0, 0, 0 } }
    :draw(fx.mesh.plane { size = 99 }, shader, wet.uniforms)
  local image, tall, wide = target:read(), 0, 0
  local half = image:pixel(64, 64) / 2
  for i = 0, 127 do
    tall = tall + (image:pixel(64, i) > half and 1 or 0)
    wide = wide + (image:pixel(i, 64) > half and 1 or 0)
  end
  gpu.within(t, tall / wide, 3.63, 0.2)
  -- At its peak GGX gives E F / (4 π α² cos θ). A wet film's F is Schlick's, dulled by roughness.
  local cosine, irradiance = 1 / 3.63, 5000 / (4 * math.pi) / (7 * 3.63) ^ 2 * light.exposure
  local share = 0.02 + (0.82 ^ 2 - 0.02) * (1 - cosine) ^ 5
  local peak = irradiance * share / (4 * math.pi * 0.18 ^ 4 * cosine)
  gpu.within(t, select(2, image:pixel(64, 64)), peak, 0.12)
end)

fx.test("refraction shows a nearer part of the bed", function(t)
  local wet = water.new()
  wet:set(1)
  local target = gpu.target(1)
  local shader = fx.shader {
    fragment = [[
    #include "fx/water.glsl"
    out vec4 color;
    void main() { color = water_bed(vec3(0), vec3(-3.0 * sqrt(3.0), 3, 0), vec3(0)).xyxy; }
  ]],
  }
  fx.pass { target = target }:fill(shader, wet.uniforms)
  local x, z = target:read():pixel(0, 0)
  t:near({ x, z }, { math.tan(math.rad(40.52)) - math.sqrt(3), 0 }, 0.002)
end)

fx.test("open water dims its bed by depth, blended or refracting", function(t)
  local wet = water.new { murk = { 0, 0, 0 }, silt = 0 }
  local camera, light, plane = gpu.from_above(0, 0, 0.1), darkness(), fx.mesh.plane()
  local white = fx.shader { fragment = "out vec4 c; void main() { c = vec4(1); }" }
  local function seen(refract)
    local target = fx.texture.new { format = "rgba16f", depth = true, size = { 16, 16 } }
    local surface =
      wet:surface({ depth = refract and 9 or 0.5, refract = refract and target or nil })
    local pass =
      fx.pass { target = target, camera = camera, uniforms = light.uniforms, clear = { 0, 0, 0 } }
    pass:draw(plane, white, 0, -0.5, 0)
    if refract then surface:look_behind(camera) end
    surface:draw(pass, plane)
    return { target:read():pixel(8, 8) }
  end
  gpu.within(t, seen(true), { 0.712 * 0.9796, 0.945 * 0.9796, 0.991 * 0.9796 }, 0.005)
  gpu.within(t, seen(false)[2], 0.899 * 0.9796, 0.005)
end)

fx.test("water names a part that is of the wrong kind", function(t)
  t:fails(function()
    water.new { mirror = true }
  end, "must come from mirror.new")
end)

fx.test("the puddles scene is sharp in the water and streaked between", function(t)
  -- Sides that are powers of two halve evenly, so drivers agree on the mirror's mipmaps.
  t:snapshot(t:open("puddles", { size = { 256, 128 }, quality = "low" }), "puddles", gpu.MIRRORED)
end)
