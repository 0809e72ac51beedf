-- Usage: lua5.4 melt.lua RAINBOX [OPTIONS]. Prints what a frame costs in the middle of a simulated
-- melt, against the model at rest. OPTIONS go to `rainbox bench`, as in "--size 1920x1080".
local bench = dofile((arg[0]:gsub("[^/]*$", "measure.lua")))

local SCENE = arg[0]:gsub("[^/]*$", "scenes/melting.lua")
local ROW = "%-28s %10s %12s"

local at_rest
print(ROW:format("a ball of wax", "median ms", "of at rest"))
for _, case in ipairs({
  { "at rest", "--set simulate=false" },
  { "20,000 particles", "--set particles=20000" },
  { "200,000 particles", "--set particles=200000" },
}) do
  local figures = bench(SCENE, ("--time 2 --frames 20 %s %s"):format(case[2], arg[2] or ""))
  local frame = figures.frame_ms.median
  at_rest = at_rest or figures
  local ratio = ("%.2fx"):format(frame / at_rest.frame_ms.median)
  print(ROW:format(case[1], ("%.2f"):format(frame), ratio))
end
print("\non " .. at_rest.renderer)
