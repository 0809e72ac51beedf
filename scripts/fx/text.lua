---Text in any TrueType or OpenType font: on the screen, on a surface, or as neon tubes. It is drawn
---from the font's curves, so it is sharp at any size.
---
---```lua
---local text = require("fx.text")
---local sign = text.neon("Café 13", { position = { 0, 3, -6 }, height = 0.5 })
---local light = require("fx.lighting").new({ night = true, lamps = sign.lamps })
---function fx.draw()
---  sign:draw(picture:begin(camera, light.uniforms))
---  picture:finish()
---  text.print(fx.pass(), ("%.1f s"):format(fx.time))
---end
---```
local bounds = require("fx.internal.bounds")
local options = require("fx.internal.options")
local placing = require("fx.internal.placing")
local tubes = require("fx.internal.tubes")

local text = {}

local NEON_CD_M2 = 700 -- in its strongest channel: seen by day, and not burnt out by night
local LUMINANCE = { 0.2126, 0.7152, 0.0722 }
local MOST_DEFAULT_LAMPS = 8

---@class fx.TextSetting
---@field font? string A TrueType or OpenType file. Default DejaVu Sans.
---@field height? number Of a capital letter. Default 0.3 m, or 16 pixels on the screen.
---@field align? "left"|"center"|"right" Default "center", or "left" on the screen.
---@field width? number Lines break at spaces to stay within it. Default: only at "\n".
---@field line_spacing? number Times the font's own. Default 1.

---@class fx.TextPlace: fx.TextSetting
---@field position? fx.Vector Of the first line's baseline. Default the origin.
---@field rotation? fx.quat|number A number is degrees about y. Unturned, text faces +z.

local SETTING = {
  font = options.NONE,
  height = 0.3,
  align = "center",
  width = options.NONE,
  line_spacing = 1,
  position = { 0, 0, 0 },
}

---@param own table<string, any>
---@return table<string, any>
local function with_setting(own)
  for key, default in pairs(SETTING) do
    if own[key] == nil then own[key] = default end
  end
  return own
end

---@param o table
---@return table options For `fx.font`, whose unit is the height.
local function font_options(o)
  local width = o.width and o.width / o.height
  return { font = o.font, align = o.align, width = width, line_spacing = o.line_spacing }
end

---@param color fx.Vector
---@return number[]
local function with_alpha(color)
  return { color[1], color[2], color[3], #color > 3 and color[4] or 1 }
end

---@class fx.Text
---@field mesh fx.Mesh In heights of a capital, before `transform`.
---@field shader fx.Shader
---@field uniforms fx.Uniforms `u_emissive` may be changed, and flat text's `u_color` (four numbers).
---@field transform fx.mat4 From its position, rotation and height.
---@field min fx.vec3 A corner of the box around it, in the world.
---@field max fx.vec3 The opposite corner.
---@field width number Of the longest line, in metres.
---@field lamps fx.Lamp[] What neon sheds on the scene, for `fx.lighting`. Other text has none.
local Text = {}
Text.__index = Text

---@param made table With the `transform` of its position and rotation.
---@param measures fx.TextMeasures
---@param o table
---@param margin number Around the ink.
---@return fx.Text
local function placed(made, measures, o, margin)
  made.transform, made.width = made.transform * fx.mat4.scaling(o.height), measures.width * o.height
  local low = fx.vec3(measures.min.x, measures.min.y, 0) - margin
  local high = fx.vec3(measures.max.x, measures.max.y, 0) + margin
  bounds.add(made, low, high, made.transform)
  return setmetatable(made, Text)
end

---@class fx.TextOptions: fx.TextPlace
---@field color? fx.Vector Linear RGB, with or without alpha. Default 0.8 grey.
---@field roughness? number Default 0.6.
---@field metallic? number Default 0.
---@field emissive? fx.Vector In cd/m². Default none.
---@field lit? boolean False draws plain `color`, and needs no light. Default true.
---@field fragment? string Your own fragment stage, which includes "fx/text.glsl".

local PAINT = with_setting({
  rotation = options.NONE,
  color = { 0.8, 0.8, 0.8 },
  roughness = 0.6,
  metallic = 0,
  emissive = { 0, 0, 0 },
  lit = true,
  fragment = options.NONE,
})

---Flat text in the scene, like paint. It may lie exactly on a surface. It is blended, so draw it
---after what is opaque, and after the sky.
---@param words string UTF-8.
---@param given? fx.TextOptions
---@return fx.Text
function text.new(words, given)
  local o = options.check("text.new", given, PAINT)
  options.positive("text.new", o, "height", "width")
  options.kind("text.new", o, "rotation", "number", "userdata")
  options.vector("text.new", o, 3, "position", "color", "emissive")
  local transform = placing.matrix("text.new", o)
  local quads = fx.font.quads(words, font_options(o))
  local uniforms = fx.uniforms({
    u_curves = quads.curves,
    u_color = with_alpha(o.color),
    u_roughness = o.roughness,
    u_metallic = o.metallic,
    u_emissive = o.emissive,
  })
  local shader = fx.shader({
    vertex = "fx/text.vert",
    fragment = o.fragment or "fx/internal/text.frag",
    defines = { TEXT_LIT = o.lit },
    blend = "alpha",
  })
  return placed(
    { mesh = quads.mesh, shader = shader, uniforms = uniforms, transform = transform, lamps = {} },
    quads,
    o,
    0
  )
end

---The tubes' light as equal shares from left to right, each from the middle of its stretch.
---@param paths fx.vec2[][]
---@param count integer
---@param radius number
---@return fx.vec2[] middles
---@return number length Of all the tubes.
local function share_out(paths, count, radius)
  local pieces, total = {}, 0
  for _, path in ipairs(paths) do
    for i = math.min(2, #path), #path do
      local before = path[math.max(i - 1, 1)]
      local length = #path > 1 and path[i]:distance(before) or 2 * radius
      pieces[#pieces + 1], total = { (path[i] + before) / 2, length }, total + length
    end
  end
  table.sort(pieces, function(a, b)
    return a[1].x < b[1].x
  end)
  local middles, share, done = {}, total / count, 0
  for _, piece in ipairs(pieces) do
    local middle, length = piece[1], piece[2]
    for i = math.floor(done / share) + 1, math.min(math.ceil((done + length) / share), count) do
      local overlap = math.min(done + length, i * share) - math.max(done, (i - 1) * share)
      middles[i] = (middles[i] or fx.vec2(0, 0)) + middle * (overlap / share)
    end
    done = done + length
  end
  return middles, total
end

---@class fx.NeonOptions: fx.TextPlace
---@field color? fx.Vector Linear RGB; only its hue counts. Default neon's red.
---@field lumens? number Of the whole sign. Default: what white tubes give at 700 cd/m², times `color`'s luminance.
---@field radius? number Of a tube, in metres. Default 0.035 of `height`, or 0.02 along outlines.
---@field follow? "strokes"|"outlines" One tube along each stroke, or tubes around it. Default "strokes".
---@field lamps? integer How many lamps stand in for the tubes. Default: 1 to 8, by its length.

local NEON = with_setting({
  rotation = options.NONE,
  color = { 1, 0.12, 0.03 },
  lumens = options.NONE,
  radius = options.NONE,
  follow = "strokes",
  lamps = options.NONE,
})

---Text as glowing tubes. Give its `lamps` to the scene's light.
---@param words string UTF-8.
---@param given? fx.NeonOptions
---@return fx.Text
function text.neon(words, given)
  local o = options.check("text.neon", given, NEON)
  options.positive("text.neon", o, "height", "width", "lumens", "radius", "lamps")
  options.kind("text.neon", o, "rotation", "number", "userdata")
  options.vector("text.neon", o, 3, "position", "color")
  local transform = placing.matrix("text.neon", o)
  local setting = font_options(o)
  setting.follow = o.follow
  local found = fx.font.paths(words, setting)
  local radius = o.radius and o.radius / o.height or o.follow == "strokes" and 0.035 or 0.02
  local count = math.ceil(o.lamps or math.min(math.max(found.width / 2, 1), MOST_DEFAULT_LAMPS))
  local middles, length = share_out(found.paths, count, radius)
  -- A matt emitter gives pi lumens for each square metre and cd/m².
  local lumens_per_cd_m2 = math.pi * (2 * math.pi * radius * length * o.height ^ 2)
  local hue = fx.vec3(o.color[1], o.color[2], o.color[3])
  hue = hue / math.max(hue.x, hue.y, hue.z, 1e-6)
  local lumens_per_level = lumens_per_cd_m2 * hue:dot(LUMINANCE)
  local lumens = o.lumens or NEON_CD_M2 * lumens_per_level
  local made = {
    mesh = tubes.mesh(found.paths, radius),
    shader = fx.shader({ fragment = "fx/internal/neon.frag", cull = "back" }),
    uniforms = fx.uniforms({ u_emissive = hue * (lumens / math.max(lumens_per_level, 1e-12)) }),
    transform = transform,
    lamps = {},
  }
  local sign = placed(made, found, o, radius)
  for i, middle in ipairs(middles) do
    sign.lamps[i] = {
      -- In front of the tubes, so that a wall just behind is lit over the sign's whole height.
      position = sign.transform:point(middle.x, middle.y, 0.6),
      lumens = lumens / count,
      color = hue,
      radius = 0.8 * o.height,
      hooded = false,
      shadows = false,
    }
  end
  return sign
end

---Draws the text into a pass, which has a light's uniforms unless `lit` was false.
---@param pass fx.Pass
---@param transform? fx.mat4 Moves it on from where its options put it.
function Text:draw(pass, transform)
  local place = transform and transform * self.transform or self.transform
  pass:draw(self.mesh, self.shader, self.uniforms, place)
end

---@class fx.PrintOptions: fx.TextSetting
---@field position? fx.Vector The top of the first line's capitals, in pixels from the target's top left. Default (16, 16).
---@field color? fx.Vector With or without alpha. Default white.

local PRINT =
  with_setting({ height = 16, align = "left", position = { 16, 16 }, color = { 1, 1, 1 } })

local screen_shader ---@type fx.Shader?

---Draws text over a pass's target: the screen, or a texture that is to be wrapped around a mesh.
---@param pass fx.Pass
---@param words string|number UTF-8.
---@param given? fx.PrintOptions
---@return number width Of the longest line, in pixels.
function text.print(pass, words, given)
  local o = options.check("text.print", given, PRINT)
  options.positive("text.print", o, "height", "width")
  options.vector("text.print", o, 2, "position")
  options.vector("text.print", o, 3, "color")
  screen_shader = screen_shader
    or fx.shader({
      vertex = "fx/text.vert",
      fragment = "fx/internal/text.frag",
      defines = { TEXT_ON_SCREEN = true },
      blend = "alpha",
      depth = false,
    })
  local quads = fx.font.quads(words --[[@as string]], font_options(o))
  local uniforms = { u_curves = quads.curves, u_color = with_alpha(o.color) }
  local baseline = o.position[2] + o.height
  pass:draw(
    quads.mesh,
    screen_shader,
    uniforms,
    o.position[1],
    baseline,
    0,
    { o.height, -o.height, 1 }
  )
  return quads.width * o.height
end

return text
