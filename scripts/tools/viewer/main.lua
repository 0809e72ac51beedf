---Shows a model that was given in place of a scene.
local framing = require("tools.viewer.framing")

---@type string
local path = ...

local SIZE_M = 2 -- of the longest side, whatever the file's own units

---Declares a choice among named things, by their numbers where names are missing or repeated.
---@param name string
---@param things { name: string }[]
---@param other string The choice of none of them.
---@param first boolean Whether the first is the default.
---@param help string
---@return integer? index
local function choose(name, things, other, first, help)
  local choices = {}
  local indices = { [other] = false } ---@type table<string, integer|false>
  for i, thing in ipairs(things) do
    local label = thing.name:gsub("%c", " "):match("^%s*(.-)%s*$")
    while label == "" or indices[label] ~= nil do
      label = label == "" and tostring(i) or label .. " " .. i
    end
    choices[i], indices[label] = label, i
  end
  choices[#choices + 1] = other
  fx.param(name, first and choices[1] or other, { choices = choices, help = help })
  return indices[fx.params[name]] or nil
end

fx.param(
  "environment",
  "studio",
  { choices = require("fx.environment").NAMES, help = "What lights it" }
)
fx.param("panorama", "", { help = "An equirectangular .hdr image, in place of the environment" })
fx.param("rain", 0, { min = 0, max = 100, help = "In mm/h; any takes the model outdoors" })
fx.param("exposure", 0, { min = -6, max = 6, help = "In stops; higher is brighter" })

local stage =
  require(fx.params.rain > 0 and "tools.viewer.outdoors" or "tools.viewer.studio").new(path)
local thing = stage.thing
local clip = choose("clip", thing.clips, "none", true, "The animation that plays")
local view = choose("camera", thing.cameras, "orbit", false, "One of the file's own")
fx.param("up", "y", { choices = { "y", "z" }, help = "Its own vertical axis; an STL's is often z" })
fx.param("turn", 0, { min = -180, max = 180, help = "Degrees about the vertical" })

local stand = framing.stand(thing, clip, SIZE_M, fx.params.turn, fx.params.up)
stage:show(stand, clip)
local camera = fx.camera({ fov = 30, near = 0.03, orbit = true })

function fx.update(dt)
  stage:update(dt)
end

function fx.draw()
  local pose = clip and thing:pose(clip, fx.time)
  framing.aim(camera, stand, stage.rise, fx.width / fx.height)
  stage:draw(view and fx.camera(thing:place_camera(view, stand.place, pose)) or camera, pose)
end
