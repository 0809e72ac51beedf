-- Melting things that have materials of their own.
local melt = require("fx.melt")
local stage = require("material.stage")
local wetness = require("fx.wetness")

local RED, GREEN, BLUE = { 0.8, 0, 0, 1 }, { 0, 0.8, 0, 1 }, { 0, 0, 0.8, 1 }

local function box_at(y)
  local data = fx.mesh.box({ size = { 1, 0.5, 1 } }):data()
  for i = 2, #data.positions, 3 do
    data.positions[i] = data.positions[i] + y
  end
  return fx.mesh.new(data)
end

-- A cube: its lower half has a red and green texture, and its upper half a blue one.
local function cube()
  local function part(y, ...)
    local paint = stage.material { color = stage.WHITE, color_map = stage.row { ... } }
    return { mesh = box_at(y), material = paint }
  end
  return { parts = { part(0.25, RED, GREEN), part(0.75, BLUE) } }
end

local function new_melt(given)
  given.shadows, given.triangles, given.lumps, given.drips = false, 600, 0, 0
  return melt.new(given)
end

local function shoot(draw, toward, height, uniforms)
  local o = { size = 32, camera = stage.camera(toward, height) }
  o.uniforms = { stage.darkness({ sky = 3, sky_color = stage.WHITE }).uniforms, uniforms }
  return stage.shoot(o, draw)
end

fx.test("a melting model is as it was below the front, and its puddle has its colour", function(t)
  local model = cube()
  local thing = new_melt { model = model }
  local function melting(pass)
    thing:draw(pass, 0.3, 0, -0.5, 0)
  end
  local whole = shoot(function(pass)
    for _, part in ipairs(model.parts) do
      part.material:draw(pass, part.mesh, 0, -0.5, 0)
    end
  end, { 0, 0, 1 }, 1)
  local side = shoot(melting, { 0, 0, 1 }, 1)
  for _, x in ipairs { 4, 28 } do
    t:near({ side:pixel(x, 26) }, { whole:pixel(x, 26) }, 1e-3)
  end
  t:ok(side:pixel(4, 26) > 5 * side:pixel(28, 26), "red on the left, and green on the right")
  t:equal({ side:pixel(16, 4) }, { 0, 0, 0, 1 }, "the top has gone")

  local r, g, b = shoot(melting, { 0, 1, 0 }, 3.2):pixel(16, 3)
  t:ok(b > 3 * r and b > 3 * g, "only blue has melted")
  local body, dripping, puddle = thing:measure(0.3)
  t:near(body + dripping + puddle, 1, 0.02)
  t:near(body, 0.7, 0.03)
end)

fx.test("drops on a melting thing stay where they are as the front sinks", function(t)
  local wet = wetness.new { drop = 0.05 }
  wet:set { rate = 0, wetness = 1 }
  local thing = new_melt {
    mesh = fx.mesh.box(),
    rounding = 1e-4,
    material = { wetness = true, shadows = false },
  }
  local function foot(progress, uniforms)
    return shoot(function(pass)
      thing:draw(pass, progress, 0, -0.25, 0)
    end, { 0, 0, 1 }, 0.3, uniforms)
  end
  local _, moved = t:difference(foot(0.05, wet.uniforms), foot(0.2, wet.uniforms))
  local _, wetted = t:difference(foot(0.2), foot(0.2, wet.uniforms))
  t:ok(wetted > 0.1)
  t:near(moved / wetted, 0, 0.02)
end)

fx.test("a melt names a model or material that it cannot take", function(t)
  for text, given in pairs {
    ["must come from model.load"] = { model = "bust.glb" },
    ["the classic melt takes no"] = { material = {}, classic = true },
    ["unknown option 'roughness'"] = { model = cube(), material = { roughness = 1 } },
    ["no triangles to melt"] = { model = { parts = {} } },
  } do
    t:fails(function()
      melt.new(given)
    end, text)
  end
end)
