--- Renders the reference's pictures. `make docs` runs it.
--- Usage: lua5.4 scripts/dev/reference/render.lua RAINBOX OUTPUT_FOLDER
package.path = "scripts/?.lua;" .. package.path

for _, picture in ipairs(require("dev.reference.pictures")) do
  local command = ("%s render %s --time %g --size 384x216 --samples 4 -o %s/%s.png"):format(
    arg[1],
    picture.scene,
    picture.time,
    arg[2],
    picture.name
  )
  print(command)
  assert(os.execute(command))
end
