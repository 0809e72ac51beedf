-- The layers, maps and hooks of fx.material, against the formulas of glTF's extensions.
local material = require("fx.material")
local stage = require("material.stage")

local WHITE, BLACK = stage.WHITE, { 0, 0, 0 }

-- One shader with every layer, each switched off until its uniforms say otherwise.
local function layered(furnace, given)
  local o = { color = WHITE, clearcoat = 0, sheen_color = BLACK, transmission = 1 }
  for key, value in pairs(given or {}) do
    o[key] = value
  end
  o.environment = furnace
  local paint = stage.material(o)
  paint.uniforms.u_transmission = given and given.transmission or 0
  return paint
end

local LAYERS = {
  bare = {},
  coated = { u_clearcoat = 1, u_clearcoat_roughness = 0.35 },
  cloth = { u_sheen_color = WHITE, u_sheen_roughness = 0.5 },
  dense = { u_ior = 2.4, u_specular = 0.7 },
  all = { u_clearcoat = 0.6, u_clearcoat_roughness = 0.8, u_sheen_color = WHITE },
}

fx.test("a white ball vanishes in a white furnace, whatever its finish and layers", function(t)
  local furnace, light, ball = stage.furnace(), stage.darkness(), fx.mesh.sphere()
  local o = { target = stage.target(16), uniforms = light.uniforms, clear = WHITE }
  for name, layers in pairs(LAYERS) do
    local paint = layered(furnace)
    for step = 0, 29 do
      local finish = { u_roughness = step % 5 / 4, u_metallic = step // 5 % 3 / 2 }
      paint.uniforms.u_transmission = step // 15 * 0.7
      local greens = stage.greens(stage.shoot(o, function(pass)
        for key, value in pairs(layers) do
          finish[key] = value
        end
        paint:draw_with(pass, ball, finish)
      end))
      local extremes = { math.min(table.unpack(greens)), math.max(table.unpack(greens)) }
      t:near(extremes, { 1, 1 }, 0.02, name .. " " .. step)
    end
  end
end)

-- The furnace above reads a table. This one adds up the lobes themselves, as lamps meet them.
local SUMMED = [[
  #define LIGHTING_SIMPLE 1
  #define MATERIAL_CLEARCOAT 1
  #define MATERIAL_SHEEN 1
  #include "fx/internal/material_layers.glsl"
  uniform float u_metallic, u_clearcoat, u_clearcoat_roughness, u_sheen_roughness;
  uniform float u_ior, u_specular;
  uniform vec3 u_sheen_color;
  uniform int u_lamps;
  out vec4 color;
  void main() {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    float n_v = 0.05 + 0.23 * gl_FragCoord.x, roughness = 0.2 + 0.2 * gl_FragCoord.y;
    float contrast = (u_ior - 1.0) / (u_ior + 1.0);
    Material m = Material(vec3(0.0), UP, vec2(0.0), vec4(1.0), u_metallic, roughness, vec3(0.0),
                          1.0, vec3(contrast * contrast), u_specular, u_clearcoat,
                          u_clearcoat_roughness, UP, 0.04, u_sheen_color, u_sheen_roughness);
    Layers layers = layers_split(m, vec3(sqrt(1.0 - n_v * n_v), 0.0, n_v));
    color = vec4(0.0);
    for (int i = 0; i < u_lamps; i++) {
      float z = (float(i) + 0.5) / float(u_lamps), turn = 6.2831853 * fract(0.618034 * float(i));
      vec3 to_lamp = vec3(sqrt(1.0 - z * z) * vec2(cos(turn), sin(turn)), z);
      color.rgb += layers_reflect(m, layers, to_lamp, 0.0, 1.0) * 6.2831853 / float(u_lamps);
    }
  }
]]

fx.test("a furnace of 8,000 lamps gets all of its light back too", function(t)
  local plain = stage.material { layered = true }
  local shader, target = fx.shader { fragment = SUMMED }, stage.target(4)
  for name, layers in pairs(LAYERS) do
    for _, metallic in ipairs { 0, 0.5, 1 } do
      local own = { u_metallic = metallic, u_lamps = 8000 }
      for _, key in ipairs { "u_lobes_table", "u_ior", "u_specular" } do
        own[key] = plain.uniforms[key]
      end
      fx.pass { target = target }:fill(shader, { layers, own })
      local greens = stage.greens(target:read())
      local extremes = { math.min(table.unpack(greens)), math.max(table.unpack(greens)) }
      t:near(extremes, { 1, 1 }, 0.02, name .. ", metallic " .. metallic)
    end
  end
end)

fx.test("ior, specular and clear coat mirror what their extensions say", function(t)
  local furnace, o = stage.furnace(), { uniforms = stage.darkness().uniforms }
  local function mirrored(given)
    given.color, given.roughness = BLACK, 0
    return stage.swatch(layered(furnace, given), o)
  end
  t:near(mirrored {}, { 0.04, 0.04, 0.04 }, 0.001)
  t:near(mirrored({ ior = 2.42 })[1], (1.42 / 3.42) ^ 2, 0.001)
  t:near(mirrored { ior = 0, specular_color = { 0.9, 0.5, 0.1 } }, { 0.9, 0.5, 0.1 }, 0.002)
  t:near(mirrored { specular = 0.5, specular_color = { 1, 2, 100 } }, { 0.02, 0.04, 0.5 }, 0.002)
  t:near(mirrored({ clearcoat = 1 })[1], 0.04 + 0.96 * 0.04, 0.001)
  t:near(mirrored({ clearcoat = 1, specular = 0, emissive = { 50, 0, 0 } })[1], 0.04 + 48, 0.05)
  o.camera = stage.camera({ math.sin(1.3), math.cos(1.3), 0 }, 0.01)
  t:near(mirrored({})[1], 0.04 + 0.96 * (1 - math.cos(1.3)) ^ 5, 0.004, "Schlick's, at a slant")
end)

fx.test("sheen lights a black cloth's rim, in its own colour", function(t)
  local light = stage.darkness { sun = 1, sun_direction = { 0.8, 0.6, 0 } }
  local dark =
    require("fx.environment").new { source = stage.cube({ 0, 0, 0, 0, 0, 0 }, 1), size = 16 }
  local cloth = layered(
    dark,
    { color = BLACK, specular = 0, sheen_color = { 1, 0.5, 0 }, sheen_roughness = 0.5 }
  )
  local o = { uniforms = light.uniforms, camera = stage.camera({ 0.8, 0.6, 0 }, 0.01) }
  -- With the sun behind the eye, the halfway vector is 0.8 off the normal in sine.
  local expected = 0.6 * (2 + 4) * 0.8 ^ 4 / (2 * math.pi) / (4 * (1.2 - 0.36))
  t:near(stage.swatch(cloth, o), { expected, expected / 2, 0 }, 0.001)
end)

fx.test("glass passes what its colour and its volume leave", function(t)
  local o = { uniforms = stage.darkness().uniforms, clear = { 10, 10, 10 } }
  local glass = layered(stage.furnace(), {
    color = { 1, 1, 0.5 },
    roughness = 0,
    transmission = 1,
    thickness = 2,
    attenuation_color = { 1, 0.25, 1 },
    attenuation_distance = 4,
  })
  t:ok(glass.see_through)
  t:near(stage.swatch(glass, o), { 9.64, 4.84, 4.84 }, 0.02)
end)

fx.test(
  "a slab of glass shifts what is behind it by Snell's law, and rough glass blurs it",
  function(t)
    local target = stage.target(64)
    local o = { target = target, uniforms = stage.darkness().uniforms }
    local slab = stage.material {
      color = WHITE,
      roughness = 0,
      transmission = 1,
      thickness = 0.25,
      behind = target,
    }
    local ramp = fx.shader {
      fragment = [[in vec2 v_uv; out vec4 c;
        void main() { c = vec4(v_uv.x, step(0.5, v_uv.x), 1, 1); }]],
    }
    local function seen(tilt, x)
      local r, g, b = stage
        .shoot(o, function(pass)
          pass:fill(ramp)
          slab:draw(pass, fx.mesh.plane(), fx.mat4.rotation({ 0, 0, 1 }, tilt) * fx.mat4.scaling(2))
        end)
        :pixel(x, 32)
      return r / b, g / b
    end
    local bend = 0.7 - math.asin(math.sin(0.7) / 1.5)
    t:near(seen(0.7, 32) - seen(0, 32), 2 * 0.25 * math.sin(bend), 0.003)
    t:near(select(2, seen(0, 30)), 0, 0.001)
    slab.uniforms.u_roughness = 0.8
    stage.between(t, select(2, seen(0, 30)), 0.2, 0.5)
  end
)

fx.test("glass looks through what each pass drew, and not an earlier one", function(t)
  local target = stage.target(1)
  local o = { target = target, uniforms = stage.darkness().uniforms }
  local glass = stage.material { color = WHITE, roughness = 0, transmission = 1, behind = target }
  for grey = 1, 3 do
    o.clear = { grey, grey, grey }
    t:near(stage.swatch(glass, o)[1], 0.96 * grey, 0.01)
  end
end)

fx.test("an unlit material shows its colour, and sRGB vertex colours are decoded", function(t)
  local data = fx.mesh.plane():data()
  for i = 1, #data.colors, 4 do
    table.move({ 0.5, 0.02, 1 }, 1, 3, i, data.colors)
  end
  local o =
    { mesh = fx.mesh.new(data), uniforms = require("fx.lighting").new({ fog = 0 }).uniforms }
  local function seen(srgb)
    return stage.swatch(
      stage.material { color = { 1, 1, 0.3 }, unlit = true, srgb_vertex_colors = srgb },
      o
    )
  end
  t:near(seen(false), { 0.5, 0.02, 0.3 }, 1e-5)
  t:near(seen(true), { 0.21404, 0.02 / 12.92, 0.3 }, 1e-4)
end)

-- Shows a GLSL expression of the `Material m` in place of its shading.
local function showing(expression, given)
  given.finish = ("vec3 material_finish(vec3 light, Material m) { return %s; }"):format(expression)
  return stage.material(given)
end

local function ramp_of(wrap)
  local colors = {}
  for i = 1, 10 do
    colors[i] = { i / 10, i / 10, i / 10, i / 10 }
  end
  return stage.row(colors, wrap)
end

fx.test("each map has its own uv set, transform and wrap", function(t)
  local data = fx.mesh.plane():data()
  data.attributes = { a_uv2 = { 0.25, 0.75, 0.25, 0.75, 0.25, 0.75, 0.25, 0.75 } }
  local paint = showing("vec3(m.color.r, m.roughness, m.occlusion)", {
    color = WHITE,
    roughness = 1,
    color_map = ramp_of("repeat"),
    color_map_uv = { scale = 2, offset = { 0.35, 0 } },
    metallic_roughness_map = ramp_of("mirror"),
    metallic_roughness_map_uv = { set = 2, transform = { 0, 0, 0, 1, 0, 0, 0.5, 0, 1 } },
    occlusion_map = ramp_of("repeat"),
    occlusion_map_uv = { set = 2, rotation = 90 },
  })
  local o = { mesh = fx.mesh.new(data), uniforms = stage.darkness().uniforms }
  t:near(stage.swatch(paint, o), { 0.4, 0.8, 0.3 }, 1e-5) -- at u = 1.35, 1.25 and -0.75
end)

fx.test("the layers' maps are read from the channels that glTF names", function(t)
  local map = stage.row { { 0.2, 0.3, 0.5, 0.7 } }
  local given = { clearcoat = 1, clearcoat_roughness = 1, sheen_color = WHITE, sheen_roughness = 1 }
  given.transmission, given.thickness, given.roughness = 1, 1, 0
  local names = "clearcoat clearcoat_roughness sheen_color sheen_roughness transmission thickness"
  for name in (names .. " specular specular_color glossiness"):gmatch("%S+") do
    given[name .. "_map"] = map
  end
  local paint = showing(
    [[gl_FragCoord.x < 1.0 ? vec3(m.clearcoat, m.clearcoat_roughness, m.sheen_color.b)
    : gl_FragCoord.x < 2.0 ? vec3(m.sheen_roughness, m.transmission, m.thickness)
    : vec3(m.specular, m.reflectance.g / 0.04, m.roughness)]],
    given
  )
  local image = stage.shoot({ size = 3, uniforms = stage.darkness().uniforms }, function(pass)
    paint:draw(pass, fx.mesh.plane())
  end)
  t:near({ image:pixel(0, 0) }, { 0.2, 0.3, 0.5, 1 }, 1e-5)
  t:near({ image:pixel(1, 0) }, { 0.7, 0.2, 0.3, 1 }, 1e-5)
  t:near({ image:pixel(2, 0) }, { 0.7, 0.3, 0.3, 1 }, 1e-5)
  t:equal(#paint.uniforms.u_layer_maps, 1, "one texture takes one sampler")
end)

fx.test("maps past the sixteenth sampler are left out, the least important first", function(t)
  local given = { clearcoat = 1, sheen_color = WHITE, environment = stage.furnace() }
  for _, name in ipairs(require("fx.internal.material_maps").NAMES) do
    given[name] = stage.row { { 0.5, 0.5, 1, 0.5 } }
  end
  -- Lighting takes 5 and the table and environment 2, so the tenth map is one too many.
  local paint = showing("vec3(m.sheen_color.r, m.clearcoat, m.specular)", given)
  t:near(stage.swatch(paint, { uniforms = stage.darkness().uniforms }), { 0.5, 1, 1 }, 1e-5)
end)

fx.test("a normal map follows the mesh's tangents, or else its uvs", function(t)
  local paint = showing("m.normal", { normal_map = stage.row { { 0.74, 0.68, 0.9, 1 } } })
  local data, o = fx.mesh.plane():data(), { uniforms = stage.darkness().uniforms }
  t:near(stage.swatch(paint, o), { 0.48, 0.8, -0.36 }, 1e-4)
  for _, hand in ipairs { 1, -1 } do
    data.attributes = { a_tangent = { 0, 0, 1, hand, 0, 0, 1, hand, 0, 0, 1, hand, 0, 0, 1, hand } }
    o.mesh = fx.mesh.new(data)
    t:near(stage.swatch(paint, o), { 0.36 * hand, 0.8, 0.48 }, 1e-4)
  end
end)

fx.test("a hook changes one thing and leaves the rest as it was", function(t)
  local o = { uniforms = require("fx.lighting").new({ sun = 3000 }).uniforms }
  local hooked = stage.material {
    color = { 0.8, 0.4, 0.2 },
    hook = "material/tint.glsl",
    uniforms = { u_tint = { 0.5, 1, 0 } },
  }
  t:near(stage.swatch(hooked, o), stage.swatch(stage.material { color = { 0.4, 0.4, 0 } }, o), 1e-5)
end)

fx.test("an error in a hook is on the user's own line", function(t)
  local message = t:fails(function()
    material.new {
      hook = [[
        void material_hook(inout Material m) {
          m.roughness = no_such_value;
        }
      ]],
    }
  end, "no_such_value")
  local before = fx.read("material_test.lua"):match("^(.-)m.roughness = no_such")
  local line = select(2, before:gsub("\n", "")) + 1
  t:ok(message:find("material_test.lua:" .. line .. ":", 1, true), message)
  t:fails(function()
    material.new { hook = "material/tint.glsl", defines = { u_tint = "u_color" } }
  end, "tint.glsl:4:")
  t:fails(function()
    material.new { hook = "material/absent.glsl" }
  end, "cannot find 'material/absent.glsl'")
end)

fx.test("a variant shares its material's uniforms, and is made once", function(t)
  local paint = stage.material {}
  local wet = paint:variant { wetness = true }
  t:ok(rawequal(wet, paint:variant { wetness = true }) and rawequal(wet.uniforms, paint.uniforms))
  t:ok(not rawequal(wet.shader, paint.shader))
end)

fx.test("a material's bad options are named, at the scene's line", function(t)
  for text, given in pairs {
    ["did you mean 'clearcoat'?"] = { clear_coat = 1 },
    ["'sheen_color' must be 3 finite numbers"] = { sheen_color = 1 },
    ["'attenuation_distance' must be a number above 0"] = { attenuation_distance = 0 },
    ["must come from environment.new"] = { environment = "studio" },
    ["'wetness' must be a boolean or a number"] = { wetness = "very" },
    ["'roughness' must be a finite number"] = { roughness = 0 / 0 },
    ["'clearcoat_map' must be a texture"] = { clearcoat_map = "coat.png" },
    ["color_map_uv: 'set' must be 1 or 2"] = { color_map_uv = { set = 0 } },
    ["color_map_uv: unknown option 'tiles'"] = { color_map_uv = { tiles = 2 } },
    ["'hook' must define material_hook"] = { hook = "void hook(inout Material m) {}" },
  } do
    local message = t:fails(function()
      material.new(given)
    end, text)
    t:ok(message:find("material_test.lua:", 1, true), message)
  end
end)
