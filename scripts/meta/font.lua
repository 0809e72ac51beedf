---@meta
-- Text as geometry. `require("fx.text")` draws it. The first baseline is at y = 0, later lines lie
-- below it, and a capital letter is 1 high.

---@class fx.font
fx.font = {}

---@class fx.FontOptions
---@field font? string A TrueType or OpenType file. Default DejaVu Sans.
---@field align? "left"|"center"|"right" Which part of each line lies at x = 0. Default "left".
---@field width? number Lines break at spaces to stay within it. Default: only at "\n".
---@field line_spacing? number Times the font's own. Default 1.

---@class fx.TextMeasures
---@field min fx.vec2 A corner of the box around the ink.
---@field max fx.vec2 The opposite corner.
---@field width number Of the longest line, with the space around its letters.

---@class fx.TextQuads: fx.TextMeasures
---@field mesh fx.Mesh A quad for each glyph, for "fx/text.vert".
---@field curves fx.Texture The `u_curves` of "fx/text.glsl".

---Lays out text as quads, for a shader to fill. A character that the font lacks is named in a
---warning.
---@param text string UTF-8, up to 65,536 bytes.
---@param options? fx.FontOptions
---@return fx.TextQuads
function fx.font.quads(text, options) end

---@class fx.FontPathOptions: fx.FontOptions
---@field follow? "strokes"|"outlines" The middle of each stroke, or its edges. Default "strokes".

---@class fx.TextPaths: fx.TextMeasures
---@field paths fx.vec2[][] A closed path ends with its first point, and a dot is a single point.

---Lays out text as polylines, for tubes, particles or a pen.
---@param text string UTF-8, up to 1,024 glyphs.
---@param options? fx.FontPathOptions
---@return fx.TextPaths
function fx.font.paths(text, options) end
