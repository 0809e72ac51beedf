---A shader's values and draws as text.
local text = {}

---@param value any
---@param digits? integer Default 9, which tell all floats apart.
---@return string
function text.value(value, digits)
  if math.type(value) == "float" then
    return value ~= value and "NaN" or ("%." .. (digits or 9) .. "g"):format(value)
  elseif type(value) == "userdata" then
    return ("%s %s"):format(table.concat({ value:size() }, "x"), value.format)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts, is_list = {}, value[1] ~= nil
  for key, item in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or key .. " = ") .. text.value(item, digits)
  end
  if not is_list then table.sort(parts) end
  local is_vector = is_list and type(value[1]) ~= "table"
  return (is_vector and "(%s)" or "{%s}"):format(table.concat(parts, ", "))
end

local FATES = {
  drawn = "drawn",
  overdrawn = "drawn, then drawn over",
  hidden = "failed the depth test",
  discarded = "discarded",
}

---@param touch inspect.Touch
---@param digits? integer
---@return string
function text.fate(touch, digits)
  local parts = { FATES[touch.fate] }
  for _, color in ipairs(touch.colors) do
    parts[#parts + 1] = "output " .. text.value(color, digits)
  end
  if not touch.fill then
    parts[#parts + 1] = ("depth %s, vertex %d"):format(
      text.value(touch.depth, digits),
      touch.vertex
    )
  end
  if touch.instances > 1 then parts[#parts + 1] = "instance " .. touch.instance end
  return table.concat(parts, ", ")
end

return text
