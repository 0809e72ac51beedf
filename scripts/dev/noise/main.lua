-- Draws assets/fx/noise.png: four independent channels of smooth noise that tiles.
local noise = fx.shader { fragment = "noise.frag" }

function fx.draw()
  fx.pass():fill(noise)
end
