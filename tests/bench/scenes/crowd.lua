-- `count` characters, each at its own moment of a clip, lit and with shadows cast in every frame.
fx.param("count", 100, { min = 1, step = 1 })
fx.param("model", "", { help = "Any model with a clip; tests/bench/make_walker.lua writes one" })
fx.param("posing", "gpu", {
  choices = { "gpu", "none", "processor" },
  help = "Where the vertices are skinned; none draws the model at rest",
})

local thing = require("fx.model").load(fx.params.model)
local light = require("fx.lighting").new({ sun = 6000 })
local picture = require("fx.picture").new({ antialias = "none", bloom = 0 })
local row, fit = math.ceil(math.sqrt(fx.params.count)), thing:fit(1.8)
local camera = fx.camera({ position = { 0, 0.7 * row, 1.3 * row } })

local places = {}
for i = 0, fx.params.count - 1 do
  places[i + 1] = fx.mat4.translation(i % row - (row - 1) / 2, 0, i // row - (row - 1) / 2) * fit
end

function fx.draw()
  local posing, poses = fx.params.posing, {}
  for i = 1, posing == "none" and 0 or #places do
    local pose = thing:pose(1, fx.time + 0.37 * i)
    poses[i] = posing == "processor" and pose:mesh() or pose
  end
  local function draw_all(pass, draw)
    for i, place in ipairs(places) do
      if posing == "processor" then
        thing.parts[1].material:draw(pass, poses[i], place)
      else
        draw(thing, pass, place, poses[i])
      end
    end
  end
  light:cast_shadows(function(pass)
    draw_all(pass, thing.draw_depth)
  end, { radius = row })
  draw_all(picture:begin(camera, light.uniforms), thing.draw)
  picture:finish()
end
