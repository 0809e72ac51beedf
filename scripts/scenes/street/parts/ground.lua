-- The lie of the land: a crowned road along z between two kerbed pavements. What is painted on it
-- is in shaders/paving.glsl.
local builder = require("fx.builder")

local ground = {}

ground.KERB_X, ground.WALL_X = 3.5, 6.5
ground.NEAR_Z, ground.FAR_Z = 12, -77
ground.PAVEMENT_Y = 0.15

local KERB_WIDTH, CROSSFALL = 0.22, 0.02

-- Where the road has sunk: x, z, half its width, half its length, and its depth.
local HOLLOWS = {
  { 1.45, -5.4, 1.45, 3.2, 0.046 },
  { 2.5, -11, 1, 2.6, 0.016 },
  { 3.2, -20, 1.2, 6, 0.018 },
  { -1.6, -8.6, 0.9, 1.5, 0.022 },
  { 0.6, -20.5, 1.3, 2.6, 0.03 },
}

---The height of the road, in metres above the mean of its gutters.
---@param x number
---@param z number
---@return number
function ground.road(x, z)
  local out = math.min(math.abs(x), ground.KERB_X)
  local height = CROSSFALL * (ground.KERB_X - math.sqrt(out * out + 0.1))
  local rut = math.exp(-((out - 1) / 0.3) ^ 2) + math.exp(-((out - 2.5) / 0.3) ^ 2)
  height = height - rut * (0.007 + 0.01 * fx.noise(x * 0.4, z * 0.2))
  height = height + 0.014 * fx.noise(x * 0.3 + 7, z * 0.22) + 0.007 * fx.noise(x * 1.1, z * 0.9)
  for _, hollow in ipairs(HOLLOWS) do
    local across, along = (x - hollow[1]) / hollow[3], (z - hollow[2]) / hollow[4]
    height = height - hollow[5] * math.exp(-across * across - along * along)
  end
  return height
end

---The height of road or pavement.
---@param x number
---@param z number
---@return number
function ground.height(x, z)
  return math.abs(x) < ground.KERB_X and ground.road(x, z) or ground.PAVEMENT_Y
end

-- Rows are closest together near the cameras.
local function row_z(v)
  local near, far =
    math.log(ground.NEAR_Z + 8 + 4) - math.log(4), math.log(4 - 8 - ground.FAR_Z) - math.log(4)
  local t = near - (near + far) * v
  return -8 + (t < 0 and -4 or 4) * (math.exp(math.abs(t)) - 1)
end

local function pavement(b, side, roll)
  local y, kerb, white = ground.PAVEMENT_Y, ground.KERB_X, {}
  b:push(fx.mat4.scaling(side, 1, 1))
  local inner = kerb + (b.coarse and 0 or 0.018)
  local near, far = ground.NEAR_Z, ground.FAR_Z
  b:polygon(white, { { inner, y, near }, { 9, y, near }, { 9, y, far }, { inner, y, far } })
  b:polygon(
    white,
    { { inner, -0.1, near }, { inner, y, near }, { inner, y, far }, { inner, -0.1, far } }
  )
  -- Single stones only where they can be told apart.
  for z = -32, b.coarse and -33 or 1 do
    local tone, x = roll(0.75, 1.2), kerb + roll(-0.008, 0.008)
    local top = { x + KERB_WIDTH, y + roll(0.002, 0.012), z + 0.994 }
    b:box({ color = { tone, tone, tone } }, { x, -0.1, z + 0.006 }, top, 0.022)
  end
  b:pop()
end

---@param coarse boolean
---@return fx.Mesh ground
---@return fx.Mesh plan One level sheet, to bake the ground's light on.
function ground.build(coarse)
  local b, white = builder.new { coarse = coarse }, {}
  b:sheet(white, coarse and 14 or 28, coarse and 30 or 80, function(u, v)
    local x, z = (2 * u - 1) * (ground.KERB_X + 0.03), row_z(v)
    return x, ground.road(x, z), z
  end)
  for side = -1, 1, 2 do
    pavement(b, side, function(low, high)
      return low + (high - low) * math.random()
    end)
  end
  local far, y = ground.FAR_Z, 0.05
  b:polygon(white, { { -40, y, far }, { 40, y, far }, { 40, y, far - 12 }, { -40, y, far - 12 } })
  local plan = { group = "plan" }
  b:polygon(plan, { { -50, 0.1, 50 }, { 50, 0.1, 50 }, { 50, 0.1, -150 }, { -50, 0.1, -150 } })
  return b:mesh(), b:mesh("plan")
end

return ground
