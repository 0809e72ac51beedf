---@meta
-- What export.lua and fragment.lua make of a file, and passes.lua runs.

---@class shadertoy.Host What src/scene/shader_host.c lends.
---@field json fun(): table The dkjson module.
---@field warn fun(text: string) Prints a line on stderr, once.
---@field find fun(name: string, file: string): string?, string? Its path and shown name, or nil and why.
---@field grant fun(path: string) Lets the scene read a file in a folder that the user named.

---@class shadertoy.Input
---@field kind "buffer"|"texture"|"cubemap"|"volume"|"keyboard"|"audio"|"video"|"empty"
---@field buffer? string The `target` of a pass.
---@field stock? shadertoy.Stock What stands in for a missing file.
---@field name? string The file name in an export.
---@field path? string A file that the user chose.
---@field plays? boolean It has a position in time.
---@field duration? number Of the sound file that it plays, in seconds.
---@field called? string What the export calls its kind.
---@field filter "nearest"|"linear"|"mipmap"
---@field wrap "clamp"|"repeat"
---@field upright boolean The picture's bottom row is at v = 0.

---@class shadertoy.Pass
---@field name string
---@field target? string Such as "buffer_a". The pass that draws the picture has none.
---@field cube? boolean
---@field discards? boolean
---@field shader fx.Shader
---@field uniforms table<string, string> GLSL types by name.
---@field inputs table<string, shadertoy.Input> By the sampler's name.

---@class shadertoy.Program
---@field path string
---@field buffers shadertoy.Pass[] In the order that they run.
---@field image shadertoy.Pass
---@field sound? shadertoy.Pass
