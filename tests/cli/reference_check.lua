-- Compares the stubs in $STUBS with the live `fx`. reference_test.sh runs it.
local items = require("dev.reference.luacats").parse(os.getenv "STUBS")

local by_name = {}
for _, item in ipairs(items) do
  if item.kind == "class" then by_name[item.name] = item end
end

-- The fields that the stubs give a class, and its methods if asked, with those that it inherits.
local function documented(owner, with_methods)
  local class = by_name[owner] or { fields = {} }
  local names = class.type and documented(class.type, with_methods) or {}
  for _, field in ipairs(class.fields) do
    if not field.name:find "^%[" then names[field.name] = true end
  end
  for _, item in ipairs(with_methods and items or {}) do
    local parent, name = item.name:match "(.*):(.*)"
    if parent == owner then names[name] = true end
  end
  return names
end

local function compare(problems, owner, live, stubs)
  for name in pairs(live) do
    if not stubs[name] then table.insert(problems, owner .. " has an undocumented " .. name) end
  end
  for name in pairs(stubs) do
    if not live[name] then table.insert(problems, owner .. " lacks the documented " .. name) end
  end
end

-- A name that is close to none makes an error list them all.
local function names_in_error(action, ...)
  local _, message = pcall(action, ...)
  local names = {}
  for name in (tostring(message):match "known: ([^)]*)" or ""):gmatch "[%w_]+" do
    names[name] = true
  end
  return names
end

local function samples(t)
  local texture = fx.texture.new { size = 1 }
  local rig = fx.mesh.load_parts("../lua/models/nodes.gltf").rig
  return {
    ["fx.Rig"] = rig,
    ["fx.Pose"] = rig:pose(),
    ["fx.Sound"] = fx.sound.new { samples = { 0 } },
    ["fx.Mesh"] = fx.mesh.box(),
    ["fx.Texture"] = texture,
    ["fx.Sampler"] = texture:sampler {},
    ["fx.Image"] = texture:read(),
    ["fx.Shader"] = fx.shader(),
    ["fx.Camera"] = fx.camera(),
    ["fx.Pass"] = fx.pass { target = texture },
    ["fx.vec2"] = fx.vec2(),
    ["fx.vec3"] = fx.vec3(),
    ["fx.vec4"] = fx.vec4(),
    ["fx.quat"] = fx.quat(),
    ["fx.mat4"] = fx.mat4(),
    ["fx.TestScene"] = t:open("hello", { size = { 1, 1 } }),
  }
end

fx.test("the tables of fx hold what the stubs say", function(t)
  function fx.update() end
  function fx.draw() end
  local problems = {}
  local function visit(owner, live)
    local names, stubs = {}, {}
    for name, value in pairs(live) do
      names[name] = true
      if type(value) == "table" and name ~= "params" then visit(owner .. "." .. name, value) end
    end
    for _, item in ipairs(items) do
      local name = item.name:match("^" .. owner .. "%.([%w_]+)[%w_.]*$")
      if name and item.kind == "function" then stubs[name] = true end
    end
    -- The fields of these two classes are those of their values.
    local is_constructor = owner == "fx.quat" or owner == "fx.mat4"
    for name in pairs(is_constructor and {} or documented(owner)) do
      stubs[name] = true
      if live[name] ~= nil then names[name] = true end
    end
    compare(problems, owner, names, stubs)
  end
  visit("fx", fx)
  t:ok(#problems == 0, table.concat(problems, "\n"))
end)

fx.test("objects have the methods and fields that the stubs say", function(t)
  local problems = {}
  compare(problems, "fx.Test", t, documented("fx.Test", true))
  for class, object in pairs(samples(t)) do
    local index = debug.getmetatable(object).__index
    local live = names_in_error(function()
      return object.qqqqqqqqqqqq
    end)
    for name in pairs(type(index) == "table" and index or select(2, debug.getupvalue(index, 1))) do
      live[name] = true
    end
    compare(problems, class, live, documented(class, true))
  end
  t:ok(#problems == 0, table.concat(problems, "\n"))
end)

fx.test("options tables take the keys that the stubs say", function(t)
  local objects = samples(t)
  objects["fx.Test"] = t
  local stand_ins = { string = "fx/noise.png", ["fx.Pixels"] = objects["fx.Image"] }
  stand_ins["fx.TestScene"] = objects["fx.TestScene"]
  local problems, checked = {}, 0
  for _, item in ipairs(items) do
    local last = item.params[#item.params]
    if last and (last.type:find "Options$" or last.type == "fx.MeshData") then
      local class, method = item.name:match "(.*):(.*)"
      local action = class and objects[class][method] or load("return " .. item.name)()
      local arguments = { objects[class] }
      for _, param in ipairs(item.params) do
        local is_name = item.name == "fx.param" and param ~= last
        local stand_in = is_name and "name" or stand_ins[param.type] or { qqqqqqqqqqqq = 1 }
        table.insert(arguments, stand_in)
      end
      local live = names_in_error(action, table.unpack(arguments))
      compare(problems, item.name .. "'s options", live, documented(last.type))
      checked = checked + 1
    end
  end
  t:ok(checked > 10)
  t:ok(#problems == 0, table.concat(problems, "\n"))
end)
