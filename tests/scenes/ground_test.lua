-- fx.ground with a mesh and a hook of the scene's own, and a multisampled fx.mirror.
local above = { position = { 0, 9, 0 }, target = { 0, 0, 0 }, up = { 0, 0, -1 }, ortho = 8 }

fx.test("a ground may be a mesh, which a hook paints by its own uniforms", function(t)
  local world = require("fx.world").new {
    rain = 0,
    fog = 0,
    sun = 0,
    quality = "low",
    picture = { scale = 0.1, antialias = "none" },
  }
  local land = world:ground {
    mesh = fx.mesh.plane { size = 6 },
    level = 0.25,
    uniforms = { u_edge = 1 },
    hook = [[
      uniform float u_edge;
      void ground_hook(inout Paving paving) {
          paving.albedo = paving.xz.x > u_edge ? vec3(0.8, 0.0, 0.0) : vec3(0.0, 0.8, 0.0);
      }]],
  }
  t:near(land.max, { 3, 0, 3 }, 1e-6)
  t:equal(land.level, 0.25)
  world.passes.post = false
  world:draw(fx.camera(above))
  local image = world.parts.picture.hdr:read()
  local width, height = image:size()
  for x, is_red in pairs { [0.5] = false, [1.5] = true } do
    local red, green = image:pixel(math.floor(width / 2 + x / 8 * height), height // 2)
    t:equal(red > green, is_red)
  end
  t:fails(function()
    world:ground { mesh = {} }
  end, "'mesh' must be a mesh")
end)

fx.test("a multisampled mirror has part-covered pixels along an edge", function(t)
  local white = fx.shader { fragment = "out vec4 c; void main() { c = vec4(1.0); }" }
  local camera = fx.camera { position = { 0, 1, 5 }, target = { 0, 0, 0 } }
  local place = fx.mat4.translation(0, 1, 0) * fx.mat4.rotation({ 0, 0, 1 }, 0.3)
  local function partial(samples)
    local mirror = require("fx.mirror").new { size = { 32, 32 }, samples = samples }
    mirror:begin(camera, 0):draw(fx.mesh.box(), white, nil, place)
    mirror:finish()
    local image, count = mirror.texture:read(), 0
    for i = 0, 32 * 32 - 1 do
      local red = image:pixel(i % 32, i // 32)
      count = count + (red > 0.1 and red < 0.9 and 1 or 0)
    end
    return count
  end
  t:equal(partial(1), 0)
  t:ok(partial(4) > 8)
end)
