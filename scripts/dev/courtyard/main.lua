-- Writes the courtyard's models. `make courtyard` runs it, with --trust so that it may write files.
local glb = require("glb")

fx.param("folder", "scripts/scenes/courtyard")

for _, name in ipairs { "fountain", "van", "walker" } do
  local file <close> = assert(io.open(("%s/%s.glb"):format(fx.params.folder, name), "wb"))
  assert(file:write(glb.encode(name, require(name))))
end

function fx.draw() end
