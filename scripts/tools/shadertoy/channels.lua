---Turns the inputs that are not buffers into textures, making each only once.
local copies = require("tools.shadertoy.copies")
local stand_ins = require("tools.shadertoy.stand_ins")

local channels = {}

-- One channel of zeros samples as opaque black, as an empty channel does in WebGL.
local BLANK_SIZES = { audio = { 512, 2 }, video = { 640, 360 }, empty = { 1, 1 } }

---@class shadertoy.Channels
---@field path string The scene's file.
---@field host shadertoy.Host
---@field made table<string, fx.Texture>
---@field sounds table<string, fx.Sound> Those that are playing, by path.
---@field music? string The parameter `music`, once it is declared.
---@field folder? string The parameter `media`, once it is declared.

---@param path string
---@param host shadertoy.Host
---@return shadertoy.Channels
function channels.new(path, host)
  return { path = path, host = host, made = {}, sounds = {} }
end

---@param set shadertoy.Channels
---@param input shadertoy.Input
---@param face integer 1 unless it is a cube map.
---@return string?
local function find_file(set, input, face)
  if input.path then
    local path = copies.face_name(input.path, face)
    set.host.grant(path)
    local found, reason = set.host.find(path, set.path)
    return found or error(("%s:1: %s"):format(set.path, reason), 0)
  end
  if not input.name then return nil end
  if not set.folder then
    fx.param("media", "", { help = "A folder with your copies of the site's textures" })
    set.folder = fx.params.media
  end
  local name = copies.face_name(input.name, face)
  local found = copies.find(name, set.path, set.folder, set.host)
  if not found and input.stock then
    local warning = "%s: warning: a generated stand-in (%s) replaces the %s %s; "
      .. "put a copy beside the export, or use --set media=FOLDER"
    set.host.warn(warning:format(set.path, input.stock.name, input.kind, (name:gsub("%c", "?"))))
  end
  return found
end

---Plays an audio input's file round and round, if there is one, and tells the input its duration.
---@param set shadertoy.Channels
---@param input shadertoy.Input
function channels.play(set, input)
  if input.name and not set.music then
    fx.param("music", "", { help = "A sound file for the music and microphone inputs" })
    set.music = fx.params.music
  end
  if input.name and set.music ~= "" then input.path = set.music end
  local path = (input.path or input.called == "music") and find_file(set, input, 1)
  if not path then
    local warning = "%s: warning: %s input has no file, so it is blank; use --set music=FILE"
    return set.host.warn(warning:format(set.path, input.called))
  end
  if not set.sounds[path] then
    local ok, loaded = pcall(fx.sound.load, path)
    if not ok then
      error(("%s:1: %s"):format(set.path, tostring(loaded):match("cannot load.*") or loaded), 0)
    end
    set.sounds[path] = loaded
    loaded:play { loop = true }
  end
  input.plays, input.duration = true, set.sounds[path].duration
end

---@param set shadertoy.Channels
---@param input shadertoy.Input
---@return fx.Texture
local function make(set, input)
  if input.duration then return fx.sound.spectrum() end
  local blank = BLANK_SIZES[input.kind]
  if blank then return fx.texture.new { size = blank, format = "r8", mipmaps = true } end
  local cube = input.kind == "cubemap"
  -- Only an export can ask for a cube map to be turned over.
  local upright = input.upright and (input.kind == "texture" or cube and input.name ~= nil)
  local files = {}
  for face = 1, cube and 6 or 1 do
    files[face] = find_file(set, input, face)
    if not files[face] then
      local name = ("%s %s"):format(input.stock.name, upright)
      return fx.cache(name, stand_ins.make, input.stock, upright)
    end
  end
  if cube then return copies.cubemap(files, upright) end
  if input.kind == "volume" then return copies.volume(files[1]) end
  return copies.texture(files[1], upright, input.stock and input.stock.grey)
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
