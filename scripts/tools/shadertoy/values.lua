---The values of the uniforms that Shadertoy and glslViewer give a shader. The runtime itself fills
---in `u_time`, `u_resolution` and `u_mouse`.
local date = require("tools.shadertoy.date")

local values = {}

local TICKS_PER_SECOND = 60

---@class shadertoy.Moment
---@field time number
---@field frame integer
---@field width integer Of the target.
---@field height integer
---@field mouse number[]
---@field date? shadertoy.Date At time 0.
---@field sizes table<string, number[]> Of the pass's inputs, by sampler.

---@param moment shadertoy.Moment
---@param first_month integer
---@return number[]
local function calendar(moment, first_month)
  local now = date.after(moment.date, moment.time)
  return { now.year, now.month - 1 + first_month, now.day, now.seconds }
end

---@param moment shadertoy.Moment
---@return number[][]
local function channel_sizes(moment)
  local sizes = {}
  for i = 1, 4 do
    sizes[i] = moment.sizes["iChannel" .. i - 1] or { 0, 0, 0 }
  end
  return sizes
end

---Blank sound and video still play, since shaders keep time by them.
---@param moment shadertoy.Moment
---@param pass shadertoy.Pass
---@return number[]
local function channel_times(moment, pass)
  local times = {}
  for i = 1, 4 do
    local input = pass.inputs["iChannel" .. i - 1]
    times[i] = input and input.plays and moment.time % (input.duration or math.huge) or 0
  end
  return times
end

---@param pass shadertoy.Pass
---@return integer[]
local function channels_loaded(_, pass)
  local loaded = {}
  for i = 1, 4 do
    local input = pass.inputs["iChannel" .. i - 1]
    local blank = not input or input.kind == "empty" or input.kind == "video"
    loaded[i] = (blank or input.kind == "audio" and not input.duration) and 0 or 1
  end
  return loaded
end

---@type table<string, fun(moment: shadertoy.Moment, pass: shadertoy.Pass): any>
-- stylua: ignore
local SOURCES = {
  rb_size = function(moment) return { moment.width, moment.height } end,
  iResolution = function(moment) return { moment.width, moment.height, 1 } end,
  iTime = function(moment) return moment.time end,
  iTimeDelta = function() return 1 / TICKS_PER_SECOND end,
  iFrame = function(moment) return moment.frame end,
  iFrameRate = function() return TICKS_PER_SECOND end,
  iMouse = function(moment) return moment.mouse end,
  iDate = function(moment) return calendar(moment, 0) end,
  iSampleRate = function() return 44100 end,
  iChannelResolution = channel_sizes,
  iChannelTime = channel_times,
  rb_loaded = channels_loaded,
  u_date = function(moment) return calendar(moment, 1) end,
}
SOURCES.iGlobalTime, SOURCES.u_delta, SOURCES.u_frame =
  SOURCES.iTime, SOURCES.iTimeDelta, SOURCES.iFrame

---Whether a pass needs the calendar.
---@param pass shadertoy.Pass
---@return boolean
function values.uses_date(pass)
  return pass.uniforms.iDate ~= nil or pass.uniforms.u_date ~= nil
end

---Sets the uniforms that the pass has. A vector is cut to the size that the shader declared.
---@param uniforms fx.Uniforms
---@param pass shadertoy.Pass
---@param moment shadertoy.Moment
function values.set(uniforms, pass, moment)
  for name, glsl_type in pairs(pass.uniforms) do
    local source = SOURCES[name]
    local value = source and source(moment, pass) or moment.sizes[name:match("^(.+)Resolution$")]
    local length = tonumber(glsl_type:match("^i?vec(%d)$"))
    if length and type(value) == "table" then value = { table.unpack(value, 1, length) } end
    if value then uniforms[name] = value end
  end
end

return values
