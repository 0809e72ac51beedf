---Finds and loads the user's own copies of the media that an export names.
local copies = {}

local VOLUME_HEADER = "<I4 I4 I4 I4 B B I2"
local MAX_VOLUME_SIDE = 256

---Looks in the folder that the user named, then beside the export.
---@param name string A file name with no folder.
---@param export string The export's path.
---@param folder string Empty for none.
---@param host shadertoy.Host
---@return string?
function copies.find(name, export, folder, host)
  if not name:find("^[^.%c][^%c]*$") then return nil end
  local places = { "media/a/" .. name, "media/" .. name, name }
  if folder ~= "" then
    for i, place in ipairs { name, "a/" .. name, "media/a/" .. name } do
      table.insert(places, i, folder .. "/" .. place)
      host.grant(places[i])
    end
  end
  for _, place in ipairs(places) do
    local found = host.find(place, export)
    if found then return found end
  end
  return nil
end

---@param picture fx.Texture
---@param options fx.PassOptions
---@param flip boolean
local function copy(picture, options, flip)
  local shader = fx.shader { fragment = "tools/shadertoy/shaders/copy.frag" }
  fx.pass(options):fill(shader, { u_picture = picture, u_flip = flip })
end

---@param path string
---@param upright boolean
---@param grey? boolean
---@return fx.Texture
function copies.texture(path, upright, grey)
  local picture = fx.texture.load(path, { mipmaps = true })
  if upright and not grey then return picture end
  local texture =
    fx.texture.new { size = { picture:size() }, format = grey and "r8" or "rgba8", mipmaps = true }
  copy(picture, { target = texture }, not upright)
  return texture
end

---The named file is +x, and the other faces have `_1` to `_5` before the extension.
---@param name string
---@param face integer From 1.
---@return string
function copies.face_name(name, face)
  local stem, extension = name:match("^(.*)(%.[^./]*)$")
  return face == 1 and name or ("%s_%d%s"):format(stem or name, face - 1, extension or "")
end

---@param files string[] The six faces.
---@param upright boolean Turns the whole world over, as on the site.
---@return fx.Texture
function copies.cubemap(files, upright)
  local cube
  for face, file in ipairs(files) do
    local picture = fx.texture.load(file)
    local side = picture:size()
    cube = cube or fx.texture.new { size = side, cube = true, mipmaps = true }
    local swapped = upright and (face == 3 or face == 4)
    copy(picture, { target = cube, face = swapped and 7 - face or face }, not upright)
  end
  return cube
end

---@param path string
---@return fx.Texture
function copies.volume(path)
  local bytes = fx.read(path)
  local ok, _, width, height, depth, channels, _, format, at =
    pcall(string.unpack, VOLUME_HEADER, bytes)
  local valid = ok
    and math.min(width, height, depth, channels) >= 1
    and math.max(width, height, depth) <= MAX_VOLUME_SIDE
    and channels <= 4
    and (format == 0 or format == 10)
  local floats = format == 10
  local step = floats and 4 or 1
  if not valid or #bytes < at - 1 + width * height * depth * channels * step then
    error(("%s:1: this is not a Shadertoy volume, or it is cut short"):format(path), 0)
  end
  local data, kept = {}, channels == 3 and 4 or channels
  for slice = 0, depth - 1 do
    -- The file starts with the row at v = 0, and `data` with the top row.
    for row = height - 1, 0, -1 do
      local from = at + (slice * height + row) * width * channels * step
      for i = 0, width * channels - 1 do
        data[#data + 1] = floats and string.unpack("<f", bytes, from + 4 * i)
          or bytes:byte(from + i) / 255
        if channels == 3 and i % 3 == 2 then data[#data + 1] = 1 end
      end
    end
  end
  local layout = ({ "r", "rg", [4] = "rgba" })[kept] .. (floats and "32f" or "8")
  return fx.texture.new {
    size = { width, height, depth },
    format = layout,
    data = data,
    mipmaps = true,
  }
end

return copies
