-- Gathers boxes and text, in points, and draws them all as one instanced draw, on whole pixels.

local canvas = {}

local BOX = -1
canvas.RIGHT, canvas.LEFT, canvas.DOWN, canvas.HUES, canvas.SHADES = -2, -3, -4, -5, -6

local CELL_WIDTH = 7 -- points
local FLOATS, SHAPES_PER_ROW = 12, 256
local FAR = 1e6
-- Latin, Greek and Cyrillic, then dashes, quotes and the ellipsis.
local RANGES = { { 32, 126 }, { 160, 383 }, { 880, 1119 }, { 8208, 8230 } }

local characters, cell_of = {}, {}
for _, range in ipairs(RANGES) do
  for code = range[1], range[2] do
    cell_of[code] = #characters
    characters[#characters + 1] = code
  end
end

local quad = fx.mesh.plane()
local shader = fx.shader { vertex = "shapes.vert", fragment = "shapes.frag", blend = "alpha" }
local uniforms = fx.uniforms()
local data, count, rows = {}, 0, 0
local shapes ---@type fx.Texture
local scale, cell_width, cell_height = 1, 0, 0
local clip_top, clip_bottom = -FAR, FAR
local floor = math.floor

canvas.char_width = CELL_WIDTH -- points, once rounded to pixels

---Forgets what was gathered.
---@param host panel.Host
---@param new_scale number
function canvas.begin(host, new_scale)
  scale, count = new_scale, 0
  local width = floor(CELL_WIDTH * scale + 0.5)
  if width ~= cell_width then
    cell_width = width
    uniforms.u_font, cell_height = host.font(width, characters)
  end
  canvas.char_width = cell_width / scale
  canvas.clip()
end

---Keeps what follows between two heights; without them, anywhere.
---@param top? number
---@param bottom? number
function canvas.clip(top, bottom)
  clip_top, clip_bottom = floor((top or -FAR) * scale + 0.5), floor((bottom or FAR) * scale + 0.5)
end

local function add(x, y, width, height, color, kind, radius)
  local at = count * FLOATS
  data[at + 1], data[at + 2], data[at + 3], data[at + 4] = x, y, width, height
  data[at + 5], data[at + 6], data[at + 7], data[at + 8] = color[1], color[2], color[3], color[4]
  data[at + 9], data[at + 10], data[at + 11], data[at + 12] = kind, radius, clip_top, clip_bottom
  count = count + 1
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color panel.Color
---@param radius? number
---@param kind? integer One of the constants above; a plain box by default.
---@return integer shape
function canvas.box(x, y, width, height, color, radius, kind)
  local left, top = floor(x * scale + 0.5), floor(y * scale + 0.5)
  width, height = math.max(floor(width * scale + 0.5), 1), math.max(floor(height * scale + 0.5), 1)
  radius = math.min((radius or 0) * scale, width / 2, height / 2)
  add(left, top, width, height, color, kind or BOX, radius)
  return count - 1
end

---For a box that lies behind contents of unknown height.
---@param shape integer
---@param height number
function canvas.set_height(shape, height)
  data[shape * FLOATS + 4] = floor(height * scale + 0.5)
end

---Text that the canvas can draw: valid UTF-8 on one line.
---@param text string
---@return string
function canvas.clean(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "?") end
  return (text:gsub("\t", "    "):gsub("%c", " "))
end

---Cleans text and cuts it to a width, with an ellipsis at its end, or at its start.
---@param text string
---@param width number
---@param keep_end? boolean
---@return string
function canvas.fit(text, width, keep_end)
  text = canvas.clean(text)
  local most = floor(width / canvas.char_width + 1e-6)
  if utf8.len(text) <= most then return text end
  if most < 2 then return "" end
  if keep_end then return "…" .. text:sub(utf8.offset(text, 1 - most)) end
  return text:sub(1, utf8.offset(text, most) - 1) .. "…"
end

---Cleans text and breaks it into lines, at spaces where it can.
---@param text string
---@param width number
---@return string[]
function canvas.wrap(text, width)
  local lines, most = {}, math.max(floor(width / canvas.char_width), 8)
  for line in text:gmatch("[^\n]+") do
    local rest = canvas.clean(line)
    while utf8.len(rest) > most do
      local cut = utf8.offset(rest, most + 1) - 1
      local space = rest:sub(1, cut + 1):match("^.*%S() ")
      lines[#lines + 1] = rest:sub(1, space and space - 1 or cut)
      rest = rest:sub(space and space + 1 or cut + 1)
    end
    lines[#lines + 1] = rest
  end
  return lines
end

---@param text string Clean.
---@return number
function canvas.width(text)
  return utf8.len(text) * canvas.char_width
end

---@param text string Clean.
---@param x number
---@param middle number The height of the line's middle.
---@param color panel.Color
---@param align? number 0 puts the text's left edge at x, which is the default, and 1 its right.
function canvas.text(text, x, middle, color, align)
  local top = floor(middle * scale - cell_height / 2 + 0.5)
  if top >= clip_bottom or top + cell_height <= clip_top then return end
  local left = floor((x - canvas.width(text) * (align or 0)) * scale + 0.5)
  for _, code in utf8.codes(text) do
    if code ~= 32 then
      add(left, top, cell_width, cell_height, color, cell_of[code] or cell_of[63], 0)
    end
    left = left + cell_width
  end
end

---@param pass fx.Pass
function canvas.finish(pass)
  if count == 0 then return end
  if count > rows * SHAPES_PER_ROW then
    rows = count // SHAPES_PER_ROW + 1
    shapes = fx.texture.new { size = { SHAPES_PER_ROW * 3, rows }, format = "rgba32f" }
    uniforms.u_shapes = shapes
  end
  local size = rows * SHAPES_PER_ROW * FLOATS
  for i = #data + 1, size do
    data[i] = 0
  end
  for i = #data, size + 1, -1 do
    data[i] = nil
  end
  shapes:write(data)
  pass:instances(count, quad, shader, uniforms)
end

return canvas
