---@meta
-- Textures, and the images that are read back from them.

---@class fx.texture
fx.texture = {}

---@alias fx.Format "rgba8"|"srgba8"|"r8"|"rg8"|"r16"|"rg16"|"rgba16"|"r16f"|"rg16f"|"rgba16f"|"r32f"|"rg32f"|"rgba32f"|"r11g11b10f"|"depth"

---@class fx.SamplerOptions
---@field filter? "linear"|"nearest" Default "linear".
---@field wrap? "repeat"|"clamp"|"mirror" Default "repeat" for a loaded texture, else "clamp".
---@field mipmaps? boolean Sample smaller copies when far away. They are rebuilt after a change, unless a pass draws into them with `mip`. Default false.
---@field anisotropy? integer 1 to 16; keeps mipmaps sharp at grazing angles. Default 1.

---@class fx.TextureOptions: fx.SamplerOptions
---@field size? integer|fx.Vector Pixels: one side, width and height, or three sides for a `sampler3D`.
---@field scale? number A share of the screen's size, which it follows. Default 1 if there is no `size`.
---@field format? fx.Format Default "rgba8".
---@field data? number[] Each pixel's channels as floats, top row first; then the next face or slice.
---@field depth? boolean Attach a depth buffer, `texture.depth`. Default false.
---@field cube? boolean Make a cube map, with faces +x, -x, +y, -y, +z, -z. Default false.
---@field samples? integer Multisample what is drawn into it, as far as the driver can. Default 1.
---@field keep? string A name under which its pixels survive reloads. At a new size, what fits stays at the bottom left.

---A zeroed texture, which a pass can draw into.
---@param options? fx.TextureOptions
---@return fx.Texture
function fx.texture.new(options) end

---Pixels on the GPU. Its uv (0, 0) is the image's bottom left.
---@class fx.Texture
---@field depth? fx.Texture Its depth buffer. A `sampler2DShadow` compares with it.
---@field restored boolean Whether its pixels were carried over from before a reload.
---@field format fx.Format
local Texture = {}

---Its size in pixels.
---@return integer width
---@return integer height
---@return integer? slices Of a 3D texture.
function Texture:size() end

---@class fx.ReadOptions
---@field face? integer Of a cube map, 1 to 6. Default 1.
---@field slice? integer Of a 3D texture, from 1. Default 1.
---@field mip? integer From 0. Default 0.

---Copies its pixels, as stored, from the GPU. This waits for the GPU.
---@param options? fx.ReadOptions
---@return fx.Image
function Texture:read(options) end

---Starts copying its pixels from the GPU. If it has not changed by the next `read`, that waits only
---for this copy, and not for all that was drawn since. It does nothing past 1 MiB of pixels.
function Texture:prefetch() end

---Replaces all its pixels.
---@param data number[] As in `fx.texture.new`.
function Texture:write(data) end

---Exchanges pixels with a texture of the same size and format, for ping-pong.
---@param other fx.Texture
function Texture:swap(other) end

---The same texture, sampled another way. Options left out stay as the texture has them.
---@param options fx.SamplerOptions
---@return fx.Sampler
function Texture:sampler(options) end

---A texture and a way to sample it; a value for a uniform.
---@class fx.Sampler

---Pixels in main memory.
---@class fx.Image
local Image = {}

---Its size in pixels.
---@return integer width
---@return integer height
function Image:size() end

---One pixel at full precision. (0, 0) is the top left.
---@param x integer
---@param y integer
---@return number r
---@return number g
---@return number b
---@return number a
function Image:pixel(x, y) end

---The least value of each channel; NaN if the channel holds one.
---@param x? integer With the other three, only that rectangle counts.
---@param y? integer
---@param width? integer
---@param height? integer
---@return number r
---@return number g
---@return number b
---@return number a
function Image:min(x, y, width, height) end

---The greatest value of each channel; NaN if the channel holds one.
---@param x? integer With the other three, only that rectangle counts.
---@param y? integer
---@param width? integer
---@param height? integer
---@return number r
---@return number g
---@return number b
---@return number a
function Image:max(x, y, width, height) end

---The mean of each channel, of the values as stored.
---@param x? integer With the other three, only that rectangle counts.
---@param y? integer
---@param width? integer
---@param height? integer
---@return number r
---@return number g
---@return number b
---@return number a
function Image:mean(x, y, width, height) end

---All the values: r, g, b and a of each pixel, row by row from the top.
---@param x? integer With the other three, only that rectangle counts.
---@param y? integer
---@param width? integer
---@param height? integer
---@return number[]
function Image:data(x, y, width, height) end
