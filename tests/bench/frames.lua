-- Usage: lua5.4 frames.lua RAINBOX. Prints what a frame of each workload costs, and how that grows
-- with ten times the work.
local bench = dofile((arg[0]:gsub("[^/]*$", "measure.lua")))

local SCENES = arg[0]:gsub("[^/]*$", "scenes/")

local function row(...)
  print(("%-16s %10s %10s %8s %12s"):format(...))
end

local function ms(value)
  return ("%.2f"):format(value)
end

local function ratio(large, small)
  return ("%.1fx"):format(large / small)
end

row("street", "median ms", "p99 ms", "Lua ms", "Lua B/frame")
for _, quality in ipairs { "low", "medium", "high" } do
  local street = bench("street", "--set night=true --time 6 --frames 30 --quality " .. quality)
  local frame = street.frame_ms
  row(
    quality,
    ms(frame.median),
    ms(frame.p99),
    ms(street.lua_ms.median),
    street.memory_bytes.lua_per_frame
  )
end

print()
row("ten times the", "ms at 1x", "ms at 10x", "frame", "Lua")
for _, workload in ipairs {
  { "draws", "draws.lua", 10000, "" },
  { "tinted draws", "draws.lua", 2000, "--set tinted=true" },
  { "balls", "balls.lua", 200, "--time 1" },
  { "vertices", "vertices.lua", 100000, "" },
} do
  local name, file, count, options = table.unpack(workload)
  -- Both cover the same second, since a scene's cost changes as it plays.
  local small = bench(SCENES .. file, ("--frames 60 --set count=%d %s"):format(count, options))
  local large = bench(SCENES .. file, ("--frames 60 --set count=%d %s"):format(10 * count, options))
  local a, b = small.frame_ms.median, large.frame_ms.median
  row(name, ms(a), ms(b), ratio(b, a), ratio(large.lua_ms.median, small.lua_ms.median))
end

-- Here each frame should cost the same, however many came before it.
local short = bench("street", "--quality low --set night=true --frames 60")
local long = bench("street", "--quality low --set night=true --frames 600")
local a, b = short.frame_ms.median, long.frame_ms.median
row("street frames", ms(a), ms(b), ratio(b, a), ratio(long.lua_ms.median, short.lua_ms.median))
print("\non " .. long.renderer)
