-- A road that dips to a pair of grates, with its kerbs, poles, and what lies in its gutter.
local house, paints, pole = require("fx.house"), require("fx.paints"), require("fx.pole")

local road = { HALF_WIDTH = 3.5, HALF_LENGTH = 40, GRATES = { { 3.25, 1.9 }, { -3.25, 1.9 } } }

local HALF_WIDTH, HALF_LENGTH, KERB = road.HALF_WIDTH, road.HALF_LENGTH, 0.13

local DIP_Z = 3.2
local GRADE = fx.params.flows and not fx.params.classic and 0.02 or 0 -- one level needs a level road

-- It falls to a dip, and levels out far from it.
local function fall(z)
  local apart = math.sqrt((z - DIP_Z) ^ 2 + 1) - 1
  return GRADE * math.min(apart, 22)
end

---A crown that falls 3% to each gutter, with wheel ruts and some settling.
---@param x number
---@param z number
---@return number
function road.height(x, z)
  local ruts = 0.004 * math.cos(x * 3.6)
    + 0.01 * fx.noise(x * 0.5, z * 0.3)
    + 0.004 * fx.noise(x * 3, z * 2)
  return 0.03 * (HALF_WIDTH - math.sqrt(x * x + 0.2)) + ruts + fall(z)
end

local function build_houses(b)
  local shops = {
    { name = "LAUNDRY", light = { 0.6, 0.9, 1 } },
    { name = "BAR", sign = { text = "OPEN" } },
    { name = "BOOKS", goods = "books" },
  }
  for i = 1, 5 do
    local z = 10 - 7 * i
    local place = { 5.5, KERB + fall(z + 7), z }
    house.build(b, {
      position = place,
      rotation = -90,
      width = 7,
      storeys = 2 + i % 2,
      shop = shops[i],
      seed = i + 3,
    })
  end
end

local function build_verges(b)
  local kerb, slabs = paints.new("plaster", { 0.2, 0.19, 0.17 }), paints.new("paving")
  local grass = paints.new("asphalt", { 0.03, 0.07, 0.01 }, 1)
  local cuts = { -300 }
  for z = -HALF_LENGTH, HALF_LENGTH do
    cuts[#cuts + 1] = z
  end
  cuts[#cuts + 1] = 300
  for side = -1, 1, 2 do
    for i = 2, #cuts do
      local near, far = cuts[i - 1], cuts[i]
      local function strip(paint, from, to, height)
        from, to = math.min(side * from, side * to), math.max(side * from, side * to)
        local y0, y1 = height + fall(near), height + fall(far)
        b:polygon(
          paint,
          { { from, y0, near }, { from, y1, far }, { to, y1, far }, { to, y0, near } }
        )
      end
      local tilt = math.atan(fall(near) - fall(far), far - near)
      b:push(fx.mat4.translation(0, fall(near), near) * fx.mat4.rotation({ 1, 0, 0 }, tilt))
      b:box(kerb, { side * HALF_WIDTH, -0.1, 0 }, { side * 3.7, KERB, far - near - 0.01 }, 0.015)
      b:pop()
      strip(slabs, 3.69, 5.5, KERB - 0.008)
      strip(grass, 5.5, 300, KERB - 0.008)
    end
  end
  for i = 0, 4 do
    local right, left = -3 - 14 * i, -10 - 14 * i
    local built = pole.build(b, { position = { 4.2, fall(right), right }, seed = i, lamp = i < 2 })
    if built.lamp then
      b:lamp { position = built.lamp, lumens = 9000, color = { 1, 0.85, 0.65 } }
    end
    pole.build(b, { position = { -4.2, fall(left), left }, seed = i + 5, transformer = i == 0 })
  end
end

local function build_brick(b)
  b:box(
    paints.new("plaster", { 0.2, 0.07, 0.04 }),
    { -0.11, -0.01, -0.05 },
    { 0.11, 0.1, 0.05 },
    0.006
  )
end

---Gives a world the road.
---@param world fx.World
function road.build(world)
  world:ground {
    size = { 2 * HALF_WIDTH + 0.6, 2 * HALF_LENGTH },
    height = road.height,
    puddles = 0,
    hook = "markings.glsl",
  }
  world:build(build_verges)
  world:build(build_houses)
  for _, at in ipairs { { 2.95, 0.9, 25 }, { 3.32, -0.3, -15 }, { 2.8, -1.6, 70 } } do
    world:build(build_brick, { position = { at[1], at[2] }, rotation = at[3] })
  end
end

return road
