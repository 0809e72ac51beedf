-- The viewer, on the model that tests/lua/models/make_moving.lua describes.
local MOVING = "../lua/models/moving.gltf"

local function open(t, path, set, size)
  return t:open(path, { size = size or { 96, 54 }, quality = "low", set = set })
end

-- The share of the image's width and height that the pixels which pass a test span.
local function span(image, passes)
  local width, height = image:size()
  local low, high = fx.vec2(width, height), fx.vec2(0, 0)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      if passes(image:pixel(x, y)) then
        low, high = low:min(fx.vec2(x, y)), high:max(fx.vec2(x + 1, y + 1))
      end
    end
  end
  return low / fx.vec2(width, height), high / fx.vec2(width, height)
end

fx.test("the viewer plays a model's first clip, or the one chosen, or none", function(t)
  local scene = open(t, MOVING)
  t:equal(scene:params().clip, "linear")
  local function moves()
    scene:seek(0)
    local before = scene:image()
    scene:seek(0.9)
    return t:difference(scene, before, { outliers = 0 }) > 0.005
  end
  t:ok(not moves(), "its first key is at 1 s")
  scene:set("clip", "stretch")
  t:ok(moves())
  scene:set("clip", "none")
  t:ok(not moves())
  t:fails(function()
    scene:set("clip", "strech")
  end, "stretch")
end)

fx.test("the viewer's environment, exposure, camera and up axis change the image", function(t)
  local plain = open(t, MOVING):image()
  for name, value in pairs({ environment = "sunset", exposure = 1, camera = "tip", up = "z" }) do
    t:ok(
      t:difference(open(t, MOVING, { [name] = value }), plain) > (name == "up" and 0.01 or 0.05),
      name
    )
  end
end)

fx.test("the viewer frames a model in a wide window and in a tall one", function(t)
  for _, size in ipairs({ { 96, 54 }, { 40, 90 } }) do
    local image = open(t, "../lua/models/coloured.ply", nil, size):image()
    local low, high = span(image, function(r, g, b)
      return math.max(r, g, b) - math.min(r, g, b) > 0.12
    end)
    t:ok(math.min(low.x, low.y) > 0.02 and math.max(high.x, high.y) < 0.98, "all of it shows")
    t:ok(math.max((high - low):unpack()) > 0.6, "it fills the view")
  end
end)

fx.test("the viewer shows a model alike in any units", function(t)
  local tiny, huge = open(t, "models/tiny_wedge.obj"), open(t, "models/huge_wedge.obj")
  t:near(t:difference(tiny, huge), 0, 0.002)
end)

fx.test("the viewer rains on a moving model", function(t)
  local scene = open(t, MOVING, { rain = 20, clip = "bend", exposure = 1 })
  scene:step(3)
  t:equal(scene:state("world").weather.rate, 20)
  t:finite(scene)
  t:fails(function()
    open(t, MOVING, { rain = 20, panorama = "sky.hdr" })
  end, "'panorama' or 'rain'")
end)
