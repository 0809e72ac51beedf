-- Draws what is see-through in a world, from the back to the front.
local behind = require("fx.internal.material_behind")
local bounds = require("fx.internal.bounds")

local clear = {}

local MOST_COPIES = 3 -- of the image in a frame, for what refracts
local SLANT = 2.5 -- metres that light travels, down and up again, for each of depth

local function farthest_first(world, frame)
  local eye, list, away = frame.camera:view():inverse():point(0, 0, 0), {}, {}
  for _, some in ipairs { world.still, frame.moving } do
    for _, thing in ipairs(some) do
      local look = thing.look
      if thing.shown and (look.blended or look.refracting) then
        list[#list + 1] = thing
        away[thing] = look.min and thing.matrix:point((look.min + look.max) / 2):distance(eye) or 0
      end
    end
  end
  table.sort(list, function(a, b)
    return away[a] > away[b]
  end)
  return list
end

-- The water writes no depth and is drawn first, so it cannot dim what is blended.
local function share_through_water(world, frame, thing)
  if not frame.water_level then return nil end
  local box = {}
  bounds.add(box, thing.look.min, thing.look.max, thing.matrix)
  if not (box.max and box.max.y < frame.water_level) then return nil end
  local absorption = world.parts.water.uniforms[1].u_water_absorption[2]
  return math.exp(-SLANT * absorption * (frame.water_level - box.max.y))
end

---What refracts sees a copy of the image so far. The nearest of them each get a new one.
---@param world fx.World
---@param frame fx.WorldFrame
function clear.draw(world, frame)
  local list, refracting = farthest_first(world, frame), 0
  for _, thing in ipairs(list) do
    refracting = refracting + (thing.look.refracting and 1 or 0)
  end
  for _, thing in ipairs(list) do
    local look = thing.look
    if look.refracting then
      if refracting < MOST_COPIES then behind.of(world.parts.picture.hdr):expire() end
      refracting = refracting - 1
    end
    local draw = look.refracting or look.blended
    draw(frame.pass, thing.matrix, share_through_water(world, frame, thing))
  end
  for _, thing in ipairs(frame.focus and list or {}) do
    if thing.look.focused then thing.look.focused(frame.pass, thing.matrix) end
  end
end

return clear
