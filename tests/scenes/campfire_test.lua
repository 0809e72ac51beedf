local glsl_value = require("glsl_value")

local function open(t, set)
  return t:open("campfire", { size = { 160, 90 }, quality = "low", set = set })
end

fx.test("embers have the colours of Planck's law", function(t)
  local function planck(metres, kelvin)
    return metres ^ -5 / (math.exp(0.014388 / metres / kelvin) - 1)
  end
  local found = glsl_value("../../scripts/scenes/campfire/glow.glsl", "vec3", "glow(1700.0)")
  for i, metres in ipairs { 620e-9, 545e-9, 460e-9 } do
    t:near(found[i] / (planck(metres, 1700) / planck(620e-9, 1500)), 1, 1e-3)
  end
end)

fx.test("flames are as high as Heskestad says, and kindling halves every 1.5 s", function(t)
  local scene = open(t, { power = 32 })
  scene:step(10)
  t:near(scene:state().height, 0.235 * 4 - 1.02 * 0.55, 1e-9) -- 32 ^ 0.4 is 4
  scene:input { space = true }
  scene:step(1 + 90)
  t:near(scene:state().kindling, 80 / 2, 1e-9)
  t:near(scene:state().height, 0.235 * (32 + 40) ^ 0.4 - 1.02 * 0.55, 0.02)
end)

fx.test("haze bends what is behind the fire, and nothing to its sides", function(t)
  local scene = open(t)
  scene:step(120)
  t:snapshot(scene, "burning")
  scene:set("haze", 0)
  local still = scene:image()
  scene:set("haze", 4)
  local hazy, behind, beside = scene:image(), 0, 0
  for y = 0, 44 do
    for x = 0, 159 do
      if math.abs(hazy:pixel(x, y) - still:pixel(x, y)) > 0.02 then
        -- The column is 0.6 m in radius and 2.5 m away: 32 pixels, and it leans by 6.
        if math.abs(x - 80) < 42 then
          behind = behind + 1
        else
          beside = beside + 1
        end
      end
    end
  end
  t:ok(behind > 30, behind .. " pixels moved")
  t:equal(beside, 0)
end)
