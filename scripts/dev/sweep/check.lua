-- The tests of a sweep. run.sh puts its settings and the list of scenes beside a copy of this file.
local qualities, turn, width, height, seconds, compare =
  fx.read("settings.txt"):match("(.-)\n(.-)\n(%d+)x(%d+)\n(.-)\n(.-)\n")

-- Drivers place thin rain, sparks and ripples a little differently, so this is far looser than a
-- snapshot. It catches what is missing, black or lit otherwise.
local TOLERANCE, MOST_OUTLIERS = 0.12, 0.02

---@class sweep.Case
---@field scene string
---@field name? string Of the parameter that is turned.
---@field value? string|boolean

---Reads what `rainbox list` printed.
---@return sweep.Case[]
local function list_cases()
  local cases, scene = {}, ""
  for line in fx.read("scenes.txt"):gmatch("[^\n]+") do
    local name, default = line:match("^ +([%w_]+)=(%S*)")
    if not name then
      scene = line:match("^[^:]+")
      cases[#cases + 1] = { scene = scene }
    elseif turn ~= "0" and (default == "true" or default == "false") then
      cases[#cases + 1] = { scene = scene, name = name, value = default == "false" }
    elseif turn ~= "0" then
      local choices = line:match("%(([^()]*, [^()]*)%)$") or ""
      for choice in choices:gmatch("[^, ][^,]*") do
        if choice ~= default and (", " .. choices .. ","):find(", " .. default .. ",", 1, true) then
          cases[#cases + 1] = { scene = scene, name = name, value = choice }
        end
      end
    end
  end
  return cases
end

---The share of pixels that are within a few levels of the commonest brightness.
---@param image fx.Image
---@return number
local function flatness(image)
  local columns, rows = image:size()
  local counts, most = {}, 0
  for y = 0, rows - 1 do
    for x = 0, columns - 1 do
      local r, g, b = image:pixel(x, y)
      local level = math.floor((r + g + b) / 3 * 64)
      counts[level] = (counts[level] or 0) + 1
    end
  end
  for level, count in pairs(counts) do
    most = math.max(most, count + (counts[level + 1] or 0))
  end
  return most / (columns * rows)
end

for _, case in ipairs(list_cases()) do
  for quality in qualities:gmatch("%S+") do
    local turned = case.name and ("-%s-%s"):format(case.name, case.value) or ""
    local label = (case.scene:match("[^/]*$") .. "-" .. quality .. turned):gsub("[^%w_-]", "_")
    fx.test(label, function(t)
      local scene = t:open(case.scene, {
        size = { tonumber(width), tonumber(height) },
        quality = quality,
        set = case.name and { [case.name] = case.value },
      })
      scene:seek(tonumber(seconds) or 0)
      local image = scene:image()
      t:snapshot(image, label)
      t:finite(image)
      t:ok(flatness(image) < 0.99, "the image is flat")
      if compare == "" then return end
      local other = fx.texture.load("reference/" .. label .. ".png")
      local share = t:difference(image, other, { tolerance = TOLERANCE })
      local note = ("%.1f%% of the pixels differ from the reference"):format(100 * share)
      t:ok(share <= MOST_OUTLIERS, note)
    end)
  end
end
