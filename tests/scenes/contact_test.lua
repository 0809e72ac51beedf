-- Contact shadows and screen-space reflections, measured in the image.
local contact = require("fx.contact")
local lighting = require("fx.lighting")
local material = require("fx.material")
local reflections = require("fx.reflections")

local BLACK = { 0, 0, 0 }
local BOX, PLANE = fx.mesh.box(), fx.mesh.plane { size = 20 }

-- A target, and a function that reads the pixel of it that shows a point.
local function viewer(camera, samples)
  local target = fx.texture.new { format = "rgba16f", scale = 0.2, depth = true, samples = samples }
  return target,
    function(x, y, z)
      local image, clip = target:read(), (camera:projection() * camera:view()):point(x, y, z)
      local width, height = image:size()
      return image:pixel(
        math.floor(width * (1 + clip.x) / 2),
        math.floor(height * (1 - clip.y) / 2)
      )
    end
end

-- White things, with a cube of 1 m whose underside is `gap` above a floor at height `floor`.
local function shaded(gap, floor, samples)
  local camera = fx.camera { position = { 0.5, floor + 1, 3 }, target = { 0, floor + 0.3, 0 } }
  local target, at = viewer(camera, samples)
  local white = fx.shader { fragment = "out vec4 color; void main() { color = vec4(1.0); }" }
  local function draw_cube(pass)
    pass:draw(BOX, white, 0, floor + gap + 0.5, 0)
  end
  local shadows = contact.new { scale = 0.1, size = 256 }
  shadows:capture(draw_cube, { -0.5, floor + gap, -0.5 }, { 0.5, floor + gap + 1, 0.5 })
  local pass = fx.pass { target = target, camera = camera, clear = BLACK }
  pass:draw(PLANE, white, 0, floor, 0)
  draw_cube(pass)
  shadows:apply(target, camera)
  return function(x, y, z)
    return (at(x, floor + y, z))
  end, target
end

fx.test("a contact shadow is darkest at a thing's foot, and ends at its reach", function(t)
  for _, case in ipairs { { floor = 0, samples = 1 }, { floor = 3, samples = 4 } } do
    local light, target = shaded(0, case.floor, case.samples)
    t:ok(light(0, 0, 0.57) < 0.7, "at its foot")
    t:ok(light(0, 0, 0.57) < light(0, 0, 0.75) and light(0, 0, 0.75) < 0.99)
    t:near({ light(0, 0, 1.15), light(-1.2, 0, 0), light(0, 0.3, 0.5) }, { 1, 1, 1 }, 1e-3)
    t:finite(target)
  end
end)

fx.test("a contact shadow fades as the thing rises", function(t)
  local low, high = shaded(0.15, 0)(0, 0, 0.4), shaded(0.45, 0)(0, 0, 0.4)
  t:ok(low < 0.4 and low < high - 0.1, low .. " and " .. high)
  t:near(shaded(1, 0)(0, 0, 0.4), 1, 1e-3)
end)

fx.test("contact shadows refuse a box that is inside out, and calls out of order", function(t)
  local shadows = contact.new { size = 8, scale = 0.01 }
  t:fails(function()
    shadows:capture(print, { 0, 1, 0 }, { 1, 0, 1 })
  end, "'max' must not be below 'min'")
  t:fails(function()
    shadows:apply(fx.texture.new { size = 4, depth = true }, fx.camera())
  end, "call capture first")
end)

fx.test("a polished slab mirrors a thing where its image lies, and the sky elsewhere", function(t)
  local camera = fx.camera { position = { 0, 2, 4 }, target = { 0, 1, 0 } }
  local target, at = viewer(camera)
  local light = lighting.new { fog = 0 }
  local red = fx.shader { fragment = "out vec4 color; void main() { color = vec4(2, 0, 0, 1); }" }
  for _, layered in ipairs { false, true } do
    local chrome =
      material.new { color = { 1, 1, 1 }, metallic = 1, roughness = 0.05, layered = layered }
    local function draw(pass)
      chrome:draw(pass, PLANE, 0, 1, 0)
      pass:draw(BOX, red, 0, 1.5, 0, 0.5)
    end
    draw(fx.pass { target = target, camera = camera, clear = BLACK, uniforms = light.uniforms })
    local sky = { at(0.6, 0.5, 0.25) }
    local mirror = reflections.new { scale = 0.2 }
    mirror:capture(camera, draw, light.uniforms)
    local uniforms = { light.uniforms, mirror.uniforms }
    draw(fx.pass { target = target, camera = camera, clear = BLACK, uniforms = uniforms })
    -- The cube's front, mirrored in y = 1.
    for _, point in ipairs { { 0, 0.5 }, { 0.17, 0.35 }, { -0.17, 0.65 } } do
      t:near({ at(point[1], point[2], 0.25) }, { 2, 0, 0, 1 }, 0.1)
    end
    t:near({ at(0.6, 0.5, 0.25) }, sky, 1e-3)
    t:ok(select(2, at(0, 0.05, 0.25)) > 0.05, "beyond the image is sky")
    t:finite(target)
  end
end)
