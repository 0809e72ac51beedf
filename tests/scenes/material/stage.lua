-- A float image of things in a material, for the tests of materials, environments and wetness.
local environment = require("fx.environment")
local lighting = require("fx.lighting")
local material = require("fx.material")

local stage = {}

stage.WHITE = { 1, 1, 1 }

-- The exposure at which a radiance of 1 cd/m² is 1 in the image.
local UNIT_EV100 = -math.log(1.2, 2)

-- No light but what `given` adds, with an image in cd/m².
function stage.darkness(given)
  local o = { sky = 0, fog = 0, ev100 = UNIT_EV100, sun_color = stage.WHITE }
  for key, value in pairs(given or {}) do
    o[key] = value
  end
  return lighting.new(o)
end

-- A cube map with one grey for each face: +x, -x, +y, -y, +z, -z.
function stage.cube(greys, size)
  local data = {}
  for _, grey in ipairs(greys) do
    for _ = 1, size * size do
      table.move({ grey, grey, grey, 1 }, 1, 4, #data + 1, data)
    end
  end
  return fx.texture.new { size = size, cube = true, format = "rgba32f", data = data }
end

-- Surroundings of 1 cd/m² in every direction.
function stage.furnace()
  local source = stage.cube({ 1, 1, 1, 1, 1, 1 }, 1)
  return environment.new { source = source, lux = math.pi, size = 16 }
end

-- Without shadows, the shader compiles several times as fast.
function stage.material(given)
  given.shadows = false
  return material.new(given)
end

function stage.target(size)
  return fx.texture.new { size = size, format = "rgba32f", depth = true }
end

-- Looks at the origin from far along `toward`, with `height` metres in view.
function stage.camera(toward, height)
  local up = math.abs(fx.vec3(toward):normalize().y) > 0.99 and { 0, 0, -1 } or { 0, 1, 0 }
  local position = fx.vec3(toward):normalize() * 200
  return fx.camera { position = position, up = up, ortho = height, near = 190, far = 210 }
end

-- Calls `draw` with a pass, and returns the image. `o` has uniforms, and may have a size, a target,
-- a camera and a colour to clear to.
function stage.shoot(o, draw)
  local target = o.target or stage.target(o.size or 1)
  draw(fx.pass {
    target = target,
    camera = o.camera or stage.camera({ 0, 1, 0 }, 1),
    uniforms = o.uniforms,
    clear = o.clear or { 0, 0, 0 },
  })
  return target:read()
end

-- The colour of a level plane in `paint`.
function stage.swatch(paint, o)
  local r, g, b = stage
    .shoot(o, function(pass)
      paint:draw(pass, o.mesh or fx.mesh.plane())
    end)
    :pixel(0, 0)
  return { r, g, b }
end

-- A float texture that is one row of colours.
function stage.row(colors, wrap)
  local data = {}
  for _, color in ipairs(colors) do
    table.move(color, 1, 4, #data + 1, data)
  end
  local size = { #colors, 1 }
  return fx.texture.new {
    size = size,
    format = "rgba32f",
    data = data,
    filter = "nearest",
    wrap = wrap,
  }
end

function stage.between(t, value, low, high, note)
  t:near(value, (low + high) / 2, (high - low) / 2 + 1e-9, note)
end

-- The green of every pixel, row by row.
function stage.greens(image)
  local greens, width, height = {}, image:size()
  for at = 0, width * height - 1 do
    greens[at + 1] = select(2, image:pixel(at % width, at // width))
  end
  return greens
end

return stage
