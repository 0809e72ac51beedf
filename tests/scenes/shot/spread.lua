---An image's total red, and the variance of that along x and along y, in pixels².
---@param image fx.Image
---@param x integer The rectangle to measure.
---@param y integer
---@param width integer
---@param height integer
---@return number total
---@return number across
---@return number down
return function(image, x, y, width, height)
  local total, first, second = 0, fx.vec2(0), fx.vec2(0)
  for row = 0, height - 1 do
    for column = 0, width - 1 do
      local light = image:pixel(x + column, y + row)
      total = total + light
      first:add({ column, row }, light)
      second:add({ column * column, row * row }, light)
    end
  end
  return total, (second / total - first * first / (total * total)):unpack()
end
