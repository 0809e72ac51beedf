-- Runs a world in a test itself, and reads its image in linear light.
local small = {}

-- A dry, clear world with no post-processing, drawn small.
function small.bare(given)
  local o = { rain = 0, fog = 0, skyline = false, quality = "low" }
  o.picture = { scale = 0.1, antialias = "none" }
  for key, value in pairs(given or {}) do
    o[key] = value
  end
  local world = require("fx.world").new(o)
  world.passes.post, world.passes.rain = false, false
  return world
end

function small.image_of(world, camera)
  world:draw(camera)
  return world.parts.picture.hdr:read()
end

-- The mean green of the pixels around a point of the world.
function small.seen_at(image, camera, point)
  local clip = (camera:projection() * camera:view()):point(point)
  local width, height = image:size()
  local x, y, sum = (0.5 + 0.5 * clip.x) * width // 1, (0.5 - 0.5 * clip.y) * height // 1, 0
  for i = 0, 8 do
    sum = sum + select(2, image:pixel(x + i % 3 - 1, y + i // 3 - 1))
  end
  return sum / 9
end

return small
