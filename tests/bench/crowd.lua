-- Usage: lua5.4 crowd.lua RAINBOX MODEL. Prints what it costs to animate 100 characters, against
-- drawing them at rest.
local bench = dofile((arg[0]:gsub("[^/]*$", "measure.lua")))

local SCENE = arg[0]:gsub("[^/]*$", "scenes/crowd.lua")
local MODEL = "'model=" .. arg[2]:gsub("'", [['\'']]) .. "'"
local ROW = "%-28s %10s %8s %12s"

local at_rest
print(ROW:format("characters", "median ms", "Lua ms", "of at rest"))
for _, case in ipairs({
  { "100 at rest", "none", 100 },
  { "100 skinned on the GPU", "gpu", 100 },
  { "100 through pose:mesh()", "processor", 100 },
  { "10 skinned on the GPU", "gpu", 10 },
}) do
  local name, posing, count = table.unpack(case)
  local options = ("--frames 30 --set %s --set posing=%s --set count=%d"):format(
    MODEL,
    posing,
    count
  )
  local figures = bench(SCENE, options)
  local frame, lua = figures.frame_ms.median, figures.lua_ms.median
  at_rest = at_rest or figures
  local ratio = ("%.2fx"):format(frame / at_rest.frame_ms.median)
  print(ROW:format(name, ("%.2f"):format(frame), ("%.2f"):format(lua), ratio))
end
print("\non " .. at_rest.renderer)
