-- Usage: lua5.4 simulations.lua RAINBOX [SIZE]. Prints what a tick of flowing water and a frame of
-- particles cost, against a frame with next to none.
local bench = dofile((arg[0]:gsub("[^/]*$", "measure.lua")))

local FOLDER = arg[0]:gsub("[^/]*$", "scenes/")
local ROW = "%-40s %10s %10s"

local empty
print(ROW:format("simulation", "median ms", "over empty"))
for _, case in ipairs({
  { "empty", "flow.lua", "--set cells=1" },
  { "flow, 256² cells, 1 step", "flow.lua", "--set cells=256" },
  { "flow, 1024² cells, 2 steps", "flow.lua", "--set speed=1.5" },
  { "flow, 1024² cells, 3 steps", "flow.lua", "" },
  { "50,000 particles", "particles.lua", "--set count=50000" },
  { "1,000,000 particles", "particles.lua", "" },
  { "1,000,000 particles, not drawn", "particles.lua", "--set drawn=false" },
  { "1,000,000 in curl noise, not drawn", "particles.lua", "--set drawn=false --set curl=true" },
}) do
  local options = ("--frames 30 --size %s %s"):format(arg[2] or "640x360", case[3])
  local figures = bench(FOLDER .. case[2], options)
  empty = empty or figures
  local frame = figures.frame_ms.median
  print(ROW:format(case[1], ("%.2f"):format(frame), ("%.2f"):format(frame - empty.frame_ms.median)))
end
print("\non " .. empty.renderer)
