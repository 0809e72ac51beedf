-- Lua's collector works in small shares, and still keeps up.

-- Keeps 30,000 tables, and gives the memory in use after each round of garbage, over theirs.
local function growth(make)
  local kept, sizes = {}, {}
  for i = 1, 30000 do
    kept[i] = {}
  end
  collectgarbage()
  local live = collectgarbage("count")
  for round = 1, 600 do
    for i = 1, 300 do
      make(i)
    end
    sizes[round] = collectgarbage("count") / live
  end
  return sizes, #kept
end

local FINALISED = { __gc = function() end }
local LITTER = {
  finalised = function()
    return setmetatable({}, FINALISED)
  end,
  tables = function()
    return {}
  end,
  vectors = fx.vec3,
  strings = function(i)
    return i .. " " .. math.random()
  end,
  uniforms = function()
    return fx.uniforms()
  end,
}

fx.test("garbage is freed over many frames' worth of allocation, not in one", function(t)
  local sizes, freed, most = growth(LITTER.tables), 0, 0
  for i = 2, #sizes do
    local fall = math.max(sizes[i - 1] - sizes[i], 0)
    freed, most = freed + fall, math.max(most, fall)
  end
  t:ok(freed > 2, "several collections ran")
  t:ok(most < 0.25, most .. " of the live memory was freed at once")
end)

fx.test("memory stays within three times what is kept, whatever the garbage", function(t)
  for name, make in pairs(LITTER) do
    local peak = math.max(table.unpack((growth(make))))
    t:ok(peak < 3, name .. ": " .. peak)
  end
end)
