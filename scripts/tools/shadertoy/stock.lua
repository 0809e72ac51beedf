---What we know of the site's stock media: enough to make something of the same size and kind.
local stock = {}

---@class shadertoy.Stock
---@field name string
---@field kind "texture"|"cubemap"|"volume"
---@field hash? string How its file name starts.
---@field id? integer In the API.
---@field size integer[]
---@field look string Which generator makes its stand-in.
---@field grey? boolean It has one channel, and samples as (r, 0, 0, 1).
---@field colors? integer[] Its dark and light tones, as 0xRRGGBB.

---The GLSL sampler of each kind of input that is not a `sampler2D`.
stock.SAMPLERS = { cubemap = "samplerCube", volume = "sampler3D" }

-- name, hash, id, side or size, look, colours or "grey"
-- stylua: ignore
local CATALOGUE = {
  texture = {
    { "abstract_1", "52d2a8f5", 8, 1024, "clouds", { 0x1c2024, 0xb4b8b4 } },
    { "abstract_2", "bd646477", 9, 512, "tiles", { 0x30200f, 0xc09860 } },
    { "abstract_3", "8979352a", 48, 1024, "cells", { 0x282018, 0xb8a890 } },
    { "bayer", "85a6d686", 28, 8, "bayer", "grey" },
    { "blue_noise", "cb49c003", 14854, 1024, "blue_noise" },
    { "font", "08b42b43", 49, 1024, "font" },
    { "grey_noise", "0c7bf5fe", 17, 256, "noise", "grey" },
    { "grey_noise_small", "0a405623", 15, 64, "noise", "grey" },
    { "lichen", "fb918796", 7, 1024, "clouds", { 0x2c3020, 0xc0c090 } },
    { "london", "8de3a392", 5, 512, "town" },
    { "sprite", "cbcbb5a6", 14, { 256, 32 }, "sprite" },
    { "organic_1", "cd4c518b", 2, 1024, "clouds", { 0x281810, 0xc09868 } },
    { "organic_2", "92d7758c", 10, 1024, "clouds", { 0x482810, 0xf0c890 } },
    { "organic_3", "79520a3d", 46, 1024, "cells", { 0x301810, 0xd0a080 } },
    { "organic_4", "3871e838", 45, 1024, "clouds", { 0x283018, 0xb0a878 } },
    { "pebbles", "ad56fba9", 47, 512, "cells", "grey" },
    { "rgba_noise", "f735bee5", 30, 256, "noise" },
    { "rgba_noise_small", "3083c722", 16, 64, "noise" },
    { "rock_tiles", "10eb4fe0", 1, 512, "tiles", { 0x302c28, 0xb8ac98 } },
    { "rusty_metal", "95b90082", 3, 512, "clouds", { 0x48240f, 0xb89c88 } },
    { "stars", "e6e5631c", 4, 512, "stars" },
    { "wood", "1f7dca9c", 6, 1024, "wood", { 0x50280f, 0xc08848 } },
  },
  cubemap = {
    { "uffizi", "585f9546", 22, 512, "surroundings", { 0x484038, 0xe0ecff } },
    { "uffizi_blurred", "793a1056", 23, 64, "blurred", { 0x484038, 0xe0ecff } },
    { "basilica", "488bd403", 24, 256, "surroundings", { 0x503820, 0xe8c898 } },
    { "basilica_blurred", "550a8cce", 25, 64, "blurred", { 0x503820, 0xe8c898 } },
    { "forest", "94284d43", 26, 256, "surroundings", { 0x384820, 0xd0e4f0 } },
    { "forest_blurred", "0681c014", 27, 64, "blurred", { 0x384820, 0xd0e4f0 } },
  },
  volume = {
    { "grey_noise_3d", "27012b4e", 39, { 32, 32, 32 }, "noise", "grey" },
    { "rgba_noise_3d", "aea6b99d", 40, { 32, 32, 32 }, "noise" },
  },
}
local FOR_UNKNOWN = { texture = "london", cubemap = "forest", volume = "rgba_noise_3d" }

---@type table<string, shadertoy.Stock>
stock.NAMED = {}

for kind, rows in pairs(CATALOGUE) do
  for _, row in ipairs(rows) do
    local name, hash, id, size, look, tones = table.unpack(row)
    stock.NAMED[name] = {
      name = name,
      kind = kind,
      hash = hash,
      id = id,
      size = type(size) == "table" and size or { size, size },
      look = look,
      grey = tones == "grey",
      colors = type(tones) == "table" and tones or nil,
    }
  end
end

-- The pages' ids of the one-channel textures, for an export whose file names are not the stock ones.
local PAGE_IDS = { ["4sf3Rn"] = 15, ["4dXGzn"] = 17, Xdf3zn = 28, ["4sf3Rr"] = 47 }

---The entry for an export's input, or else a general one of its kind.
---@param kind string
---@param file_name string
---@param id any
---@return shadertoy.Stock
function stock.identify(kind, file_name, id)
  local by_id
  for _, entry in pairs(stock.NAMED) do
    if entry.kind == kind then
      if file_name:sub(1, #entry.hash) == entry.hash then return entry end
      if entry.id == (PAGE_IDS[id] or tonumber(id)) then by_id = entry end
    end
  end
  return by_id or stock.NAMED[FOR_UNKNOWN[kind]]
end

return stock
