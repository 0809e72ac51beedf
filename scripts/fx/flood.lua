--- Rising water that conserves its volume: rain fills the hollows of a basin to one level, and
--- grates drain it. For the classic (short, non-physical) formula, see `flood.classic_line` and
--- `fx/flood.glsl`.
---
---     local flood = require("fx.flood")
---     local basin = flood.basin{
---       height = function(x, z) return 0.02 * math.abs(x) end,
---       min = { -4, -10 }, max = { 4, 10 },
---       drains = { { height = 0.01 } },
---     }
---     local pond = fx.state("flood", flood.new(basin))
---     function fx.update(dt)
---       flood.update(pond, basin, dt * 60, 50) -- a minute each second; read pond.level
---     end
local options = require("fx.internal.options")

local flood = {}

local GRAVITY = 9.81
local WEIR, ORIFICE = 1.656, 0.67 -- discharge coefficients of a road grate (HEC-22), in SI units

---@class fx.Drain
---@field height number Of the grate, in metres.
---@field perimeter? number Its open edge, in metres. Default 1.2.
---@field area? number Its openings, in m². Default 0.05.

---@class fx.BasinOptions
---@field height fun(x: number, z: number): number The ground's height, in metres.
---@field min fx.Vector The corner with the least x and z, as two numbers.
---@field max fx.Vector The opposite corner.
---@field cell? number The most metres between samples of the height. Default 0.25.
---@field catchment? number The m² whose rain ends up here, roofs and all. Default the basin's own.
---@field drains? fx.Drain[] Default none.

---The shape of the ground. It is plain data, so `fx.cache` can keep it.
---@class fx.Basin
---@field package heights number[] Of every cell, ascending.
---@field package sums number[] Running totals of `heights`.
---@field package cell_area number In m².
---@field catchment number In m².
---@field drains fx.Drain[]

---@class fx.Flood
---@field volume number The water that is there, in m³.
---@field level number The height of its surface, in metres.
---@field inflow number All that has rained in, in m³.
---@field outflow number All that has drained, in m³.

---Samples the ground that water will fill. Its edges are walls.
---@param given fx.BasinOptions
---@return fx.Basin
function flood.basin(given)
  local o = options.check("flood.basin", given, {
    height = options.REQUIRED,
    min = options.REQUIRED,
    max = options.REQUIRED,
    cell = 0.25,
    catchment = options.NONE,
    drains = {},
  })
  options.vector("flood.basin", o, 2, "min", "max")
  options.rectangle("flood.basin", o)
  options.kind("flood.basin", o, "height", "function")
  options.kind("flood.basin", o, "drains", "table")
  options.positive("flood.basin", o, "cell", "catchment")
  local width, length = o.max[1] - o.min[1], o.max[2] - o.min[2]

  local columns, rows = math.ceil(width / o.cell - 1e-9), math.ceil(length / o.cell - 1e-9)
  local heights, sums, drains = {}, {}, {}
  for row = 0.5, rows do
    for column = 0.5, columns do
      local x, z = o.min[1] + width * column / columns, o.min[2] + length * row / rows
      local height = o.height(x, z)
      if type(height) ~= "number" or height - height ~= 0 then
        error(("flood.basin: height(%g, %g) returned %s"):format(x, z, tostring(height)), 2)
      end
      heights[#heights + 1] = height
    end
  end
  table.sort(heights)
  for i, height in ipairs(heights) do
    sums[i] = (sums[i - 1] or 0) + height
  end
  for i, drain in ipairs(o.drains) do
    local where = ("flood.basin: drain %d"):format(i)
    drains[i] =
      options.check(where, drain, { height = options.REQUIRED, perimeter = 1.2, area = 0.05 })
    options.positive(where, drains[i], "perimeter", "area")
  end
  return {
    heights = heights,
    sums = sums,
    cell_area = width * length / #heights,
    catchment = o.catchment or width * length,
    drains = drains,
  }
end

---The volume in m³ that a basin holds up to a level.
---@param basin fx.Basin
---@param level number Metres.
---@return number
function flood.volume(basin, level)
  local wet, dry = 0, #basin.heights + 1
  while dry - wet > 1 do
    local middle = math.floor((wet + dry) / 2)
    if basin.heights[middle] < level then
      wet = middle
    else
      dry = middle
    end
  end
  return basin.cell_area * (wet * level - (basin.sums[wet] or 0))
end

---The level that a volume reaches, and the area that it covers.
---@param basin fx.Basin
---@param volume number In m³.
---@return number level Metres.
---@return number area In m².
function flood.level(basin, volume)
  local heights, sums, stack = basin.heights, basin.sums, volume / basin.cell_area
  local wet, dry = 1, #heights + 1
  while dry - wet > 1 do
    local middle = math.floor((wet + dry) / 2)
    if middle * heights[middle] - sums[middle] <= stack then
      wet = middle
    else
      dry = middle
    end
  end
  return (stack + sums[wet]) / wet, wet * basin.cell_area
end

---The m³/s that a grate passes: it is a weir in shallow water and an orifice in deep.
---@param drain fx.Drain With its perimeter and area.
---@param level number Metres.
---@return number
function flood.discharge(drain, level)
  local head = math.max(0, level - drain.height)
  local weir = WEIR * drain.perimeter * head ^ 1.5
  return math.min(weir, ORIFICE * drain.area * math.sqrt(2 * GRAVITY * head))
end

---Makes a flood, to keep in `fx.state`.
---@param basin fx.Basin
---@param level? number Where the water starts, in metres. Default: there is none.
---@return fx.Flood
function flood.new(basin, level)
  local volume = level and flood.volume(basin, level) or 0
  return { volume = volume, level = flood.level(basin, volume), inflow = 0, outflow = 0 }
end

---Lets it rain and drain. Real filling takes many minutes, so `dt` may be scaled up freely.
---@param state fx.Flood
---@param basin fx.Basin
---@param dt number Seconds.
---@param rate number Rain in mm/h.
---@param displaced? number The m³ of bodies under water, which raise the level. Default 0.
function flood.update(state, basin, dt, rate, displaced)
  displaced = displaced or 0
  local inflow = math.max(rate, 0) / 3.6e6 * basin.catchment * dt
  local level, area = flood.level(basin, state.volume + displaced)

  local flow, flow_per_m, lowest = 0, 0, math.huge
  for _, drain in ipairs(basin.drains) do
    local discharge = flood.discharge(drain, level)
    if discharge > 0 then
      flow = flow + discharge
      flow_per_m = flow_per_m + 1.5 * discharge / (level - drain.height)
      lowest = math.min(lowest, drain.height)
    end
  end
  local outflow = 0
  if flow > 0 then
    -- The flow is taken at the level that the step ends on, so that long steps do not oscillate.
    local stiffness = dt * flow_per_m / area
    local above_grate = state.volume + inflow - math.max(0, flood.volume(basin, lowest) - displaced)
    outflow = math.min((flow * dt + inflow * stiffness) / (1 + stiffness), above_grate)
  end

  state.volume = math.max(0, state.volume + inflow - outflow)
  state.inflow, state.outflow = state.inflow + inflow, state.outflow + outflow
  state.level = flood.level(basin, state.volume + displaced)
end

---The `line` of `flood_classic`: it starts at 1 and falls to 0, where water covers everything.
---@param time number Seconds.
---@param duration number The seconds that the fall takes.
---@return number
function flood.classic_line(time, duration)
  return math.max(0, math.min(1, 1 - time / duration))
end

return flood
