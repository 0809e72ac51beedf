---Turns the inputs that are not buffers into textures, making each only once.
local copies = require "tools.shadertoy.copies"
local stand_ins = require "tools.shadertoy.stand_ins"

local channels = {}

-- One channel of zeros samples as opaque black, as an empty channel does in WebGL.
local BLANK_SIZES = { audio = { 512, 2 }, video = { 640, 360 }, empty = { 1, 1 } }

---@class shadertoy.Channels
---@field path string The scene's file.
---@field host shadertoy.Host
---@field made table<string, fx.Texture>
---@field folder? string The parameter `media`, once it is declared.

---@param path string
---@param host shadertoy.Host
---@return shadertoy.Channels
function channels.new(path, host)
  return { path = path, host = host, made = {} }
end

---@param set shadertoy.Channels
---@param input shadertoy.Input
---@return string?
local function find_file(set, input)
  if input.path then
    local found, reason = set.host.find(input.path, set.path)
    return found or error(("%s:1: %s"):format(set.path, reason), 0)
  end
  if not input.name then return nil end
  if not set.folder then
    fx.param("media", "", { help = "A folder with your copies of the site's textures" })
    set.folder = fx.params.media
  end
  local found = copies.find(input.name, set.path, set.folder, set.host)
  if not found then
    local warning = "%s: warning: a generated stand-in (%s) replaces the %s %s; "
      .. "put a copy beside the export, or use --set media=FOLDER"
    set.host.warn(
      warning:format(set.path, input.stock.name, input.kind, (input.name:gsub("%c", "?")))
    )
  end
  return found
end

---@param set shadertoy.Channels
---@param input shadertoy.Input
---@return fx.Texture
local function make(set, input)
  local blank = BLANK_SIZES[input.kind]
  if blank then return fx.texture.new { size = blank, format = "r8", mipmaps = true } end
  local file = find_file(set, input)
  -- A lone file's cube map is never turned over: only an export can ask for that.
  local upright = input.upright
    and (input.kind == "texture" or input.kind == "cubemap" and input.name ~= nil)
  if not file then
    return fx.cache(
      ("%s %s"):format(input.stock.name, upright),
      stand_ins.make,
      input.stock,
      upright
    )
  end
  if input.kind == "volume" then return copies.volume(file) end
  if input.kind == "cubemap" then return copies.cubemap(file, upright, set.host) end
  return copies.texture(file, upright, input.stock and input.stock.grey)
end

---@param set shadertoy.Channels
---@param input shadertoy.Input
---@return fx.Texture
function channels.texture(set, input)
  local source = input.path or input.name or ""
  local key = table.concat(
    { input.kind, source, input.stock and input.stock.name or "", tostring(input.upright) },
    "\n"
  )
  set.made[key] = set.made[key] or make(set, input)
  return set.made[key]
end

return channels
