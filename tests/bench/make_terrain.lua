-- Writes a gently rolling grid of about TRIANGLES triangles, in the format that PATH names. The GLB
-- has normals and uvs; the others leave their normals to the reader.
-- Usage: lua5.4 make_terrain.lua TRIANGLES PATH
local json = require("dkjson")

local CELLS = math.floor(math.sqrt(assert(tonumber(arg[1])) / 2) + 0.5)
local VERTICES, TRIANGLES = (CELLS + 1) * (CELLS + 1), 2 * CELLS * CELLS
local file <close> = assert(io.open(arg[2], "wb"))

local function position(index)
  local x, z = index % (CELLS + 1) / CELLS, index // (CELLS + 1) / CELLS
  return x, 0.02 * math.sin(20 * x) * math.sin(20 * z), z
end

local function write_vertices(spell)
  for index = 0, VERTICES - 1 do
    file:write(spell(position(index)))
  end
end

local function write_triangles(spell)
  for cell = 0, CELLS * CELLS - 1 do
    local near = cell + cell // CELLS
    local far = near + CELLS + 1
    file:write(spell(near, far, near + 1), spell(near + 1, far, far + 1))
  end
end

local writers = {}

function writers.glb()
  local function accessor(view, offset, kind)
    return {
      bufferView = view,
      byteOffset = offset,
      type = kind,
      componentType = 5126,
      count = VERTICES,
    }
  end
  local size = 32 * VERTICES + 12 * TRIANGLES
  local text = json.encode({
    asset = { version = "2.0" },
    scenes = { { nodes = { 0 } } },
    scene = 0,
    nodes = { { mesh = 0 } },
    meshes = {
      {
        primitives = { { attributes = { POSITION = 0, NORMAL = 1, TEXCOORD_0 = 2 }, indices = 3 } },
      },
    },
    accessors = {
      accessor(0, 0, "VEC3"),
      accessor(0, 12, "VEC3"),
      accessor(0, 24, "VEC2"),
      { bufferView = 1, type = "SCALAR", componentType = 5125, count = 3 * TRIANGLES },
    },
    bufferViews = {
      { buffer = 0, byteLength = 32 * VERTICES, byteStride = 32 },
      { buffer = 0, byteOffset = 32 * VERTICES, byteLength = 12 * TRIANGLES },
    },
    buffers = { { byteLength = size } },
  })
  text = text .. (" "):rep(-#text % 4)
  file:write(string.pack("<c4I4I4I4c4", "glTF", 2, 28 + #text + size, #text, "JSON"), text)
  file:write(string.pack("<I4c4", size, "BIN"))
  write_vertices(function(x, y, z)
    return string.pack("<ffffffff", x, y, z, 0, 1, 0, x, z)
  end)
  write_triangles(function(a, b, c)
    return string.pack("<I4I4I4", a, b, c)
  end)
end

function writers.obj()
  write_vertices(function(...)
    return ("v %.6f %.6f %.6f\n"):format(...)
  end)
  write_triangles(function(a, b, c)
    return ("f %d %d %d\n"):format(a + 1, b + 1, c + 1)
  end)
end

function writers.ply()
  file:write("ply\nformat binary_little_endian 1.0\nelement vertex ", VERTICES, "\n")
  file:write("property float x\nproperty float y\nproperty float z\nelement face ", TRIANGLES, "\n")
  file:write("property list uchar uint vertex_indices\nend_header\n")
  write_vertices(function(...)
    return string.pack("<fff", ...)
  end)
  write_triangles(function(...)
    return string.pack("<BI4I4I4", 3, ...)
  end)
end

function writers.stl()
  local function corner(index)
    return string.pack("<fff", position(index))
  end
  file:write(string.pack("<c80I4", "", TRIANGLES))
  write_triangles(function(a, b, c)
    return ("\0"):rep(12) .. corner(a) .. corner(b) .. corner(c) .. "\0\0"
  end)
end

function writers.fbx()
  file:write("FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\n")
  file:write('Geometry: 1, "Geometry::", "Mesh" {\nVertices: *', 3 * VERTICES, " {\na: ")
  write_vertices(function(...)
    return ("%.6f,%.6f,%.6f,"):format(...)
  end)
  file:seek("cur", -1)
  file:write("\n}\nPolygonVertexIndex: *", 3 * TRIANGLES, " {\na: ")
  write_triangles(function(a, b, c)
    return ("%d,%d,%d,"):format(a, b, ~c)
  end)
  file:seek("cur", -1)
  file:write('\n}\n}\nModel: 2, "Model::terrain", "Mesh" { Version: 232 }\n}\n')
  file:write('Connections: {\nC: "OO",2,0\nC: "OO",1,2\n}\n')
end

writers[arg[2]:match("%w*$")]()
