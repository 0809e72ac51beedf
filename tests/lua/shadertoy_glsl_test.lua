-- The Shadertoy host's GLSL front end: the preprocessor, zero initialisers and renaming.
local compile = require("tools.shadertoy.compile")
local preprocess = require("tools.shadertoy.glsl.preprocess")
local translate = require("tools.shadertoy.glsl.translate")

local function unit_of(code)
  return preprocess.run({ { name = "a.frag", code = code } }, compile.SHADERTOY_DEFINES)
end

local function expand(code)
  local words = {}
  for i, token in ipairs(unit_of(code).tokens) do
    words[i] = token.text
  end
  return table.concat(words, " ")
end

local function pass_of(code, entry)
  return compile.pass(unit_of(code), { entry = entry or "mainImage", file = "a.frag" })
end

local function color_of(code, entry)
  local target = fx.texture.new { size = 1, format = "rgba32f" }
  fx.pass({ target = target }):fill(pass_of(code, entry).shader)
  return { target:read():pixel(0, 0) }
end

-- A driver may happen to give zero for an unset variable, so these tests also read the text.
local function text_of(code)
  local stage = { entry = "mainImage", file = "a.frag" }
  local unit = unit_of(code .. " void mainImage(out vec4 o, vec2 p) {}")
  return (translate.fragment(unit, stage):gsub("%s", ""))
end

fx.test("macros expand by the rules of C", function(t)
  t:equal(expand("#define A B + A\n#define B A\nA"), "A + A")
  t:equal(
    expand("#define F(x) (x)\n#define G (x)\nF(F(1)) G F + F\n((2, 3))"),
    "( ( 1 ) ) ( x ) F + ( ( 2 , 3 ) )"
  )
  t:equal(expand("#define F(x) x * G\n#define G(x) F(x)\nF(2)(9)"), "2 * 9 * G")
  t:equal(expand("#define J(a, b) a##b\n#define N 2\nJ(vec, N) J(, x) J(x,) y"), "vecN x x y")
  t:equal(expand("#define E()\n#define M -\nE() M-1.e-3 0xe+1"), "- - 1.e-3 0xe + 1")
  t:equal(expand("#define A 1\nA\n#undef A\nA\n#define A 2\nA"), "1 A 2")
  t:equal(expand("\n__LINE__\n#line 40\n__LINE__"), "2 40")
end)

fx.test("conditions follow C's arithmetic and the site's macros", function(t)
  for _, condition in ipairs {
    "1 + 2 * 3 == 7",
    "-7 / 2 == -3 && -7 % 2 == -1",
    "(010 | 0x10) == 24 && 1 << 3 == 8 && -8 >> 1 == -4 && (~0 ^ 1) == -2",
    "defined GL_ES && defined(HW_PERFORMANCE) && !defined NOTHING",
    "__VERSION__ == 300 && HW_PERFORMANCE",
    "!(0 && 1 / 0)",
  } do
    t:equal(expand(("#if %s\nyes\n#else\nno\n#endif"):format(condition)), "yes", condition)
  end
  t:equal(expand("#if 0\n#if ?\n#bad '\n#else\na\n#endif\n#elif 1\nb\n#elif 1\nc\n#endif"), "b")
end)

fx.test("lines are joined before comments are removed", function(t)
  t:equal(expand("a // 비 \\\r\nb\r\nc /* \n */ d\\\ne"), "a c de")
  t:equal(expand("#define A 1 /* \n */ + 2\nA"), "1 + 2")
end)

fx.test("an error names its own line, whatever came before", function(t)
  local before = "#define F(a) \\\r\n a\r\n/* 빗방울\r\n*/ float x, y[40];\r\n#line 900\r\n"
  for code, message in pairs {
    ["void mainImage(out vec4 o, vec2 p) { o = F(missing); }"] = "missing",
    ["#error stop here"] = "stop here",
    ["#if 1"] = "no #endif",
    ["#endif"] = "no #if",
    ["#if 1.5\n#endif"] = "1.5",
    ["#nonsense"] = "#nonsense",
    ["/* open"] = "never ends",
    ["F(1, 2)"] = "takes 1 argument",
    ["F(1"] = "no ')'",
    ["float é; void mainImage(out vec4 o, vec2 p) {}"] = "é",
    ["void mainImage(out vec4 o, vec2 p) { o = vec4(packed); }"] = "packed",
  } do
    local raised = t:fails(function()
      pass_of(before .. code)
    end, message)
    t:equal(raised:sub(1, 9), "a.frag:6:", raised)
    t:ok(not raised:find("_rb"), raised)
  end
end)

fx.test("macros that multiply without end are stopped", function(t)
  local lines = { "#define M0 x x" }
  for i = 1, 40 do
    lines[#lines + 1] = ("#define M%d M%d M%d"):format(i, i - 1, i - 1)
  end
  t:fails(function()
    expand(table.concat(lines, "\n") .. "\nM40")
  end, "a.frag:42: macros expand to more than")
end)

fx.test("variables get an initialiser, and nothing else does", function(t)
  for code, expected in pairs {
    ["float a, b = f(1., c), d;"] = "floata=float(0),b=f(1.,c),d=float(0);",
    ["#define V vec3\n#define L for (V v;;)\nvoid f() { L {} }"] = "for(vec3v=vec3(0);;)",
    ["highp mat2[2] m;"] = "mat2[2]m=mat2[](mat2(0),mat2(0));",
    ["struct S { bool b; int i, j; } s;"] = "{boolb;inti,j;}s=S(bool(0),int(0),int(0));",
    ["void f(float a, out vec2 b, inout int c, const in int d) {}"] = "d){b=vec2(0);}",
    ["void f(out float a); uniform float u;"] = "voidf(outfloata);uniformfloatu;",
    ["uniform Block { float a; };"] = "{floata;};",
    ["int f(bool b) { if (b) return 1; }"] = "return1;returnint(0);}",
    ["void f() { int a[N], b; }"] = "b=int(0);for(",
    ["vec2 a[N];"] = "voidrb_start(){for(",
    ["void f() { struct S { int i; }; } void g() { S s; }"] = "{Ss;}",
  } do
    t:ok(text_of(code):find(expected, 1, true), code)
  end
end)

fx.test("arrays, structs and out parameters start at zero each time", function(t)
  local color = color_of([[
    const int N = 3 * 20;
    struct Inner { vec2 v[N]; bool b; };
    struct Outer { Inner inner[2]; mat2 m; };
    Outer global;
    struct { float x; } nameless;
    void add(out float x, out Outer o) { x += 1.; o.inner[1].v[N - 1].y += 2.; }
    void mainImage(out vec4 o, vec2 p) {
      for (int i; i < 3; i++) {
        float list[N], x = 5.;
        Outer local;
        list[i] += 1.;
        o.x += list[0];
        local.inner[1].v[N - 1].y = 7.;
        add(x, local);
        o.yz += vec2(x, local.inner[1].v[N - 1].y);
      }
      o.w += ++global.inner[0].v[9].x + ++nameless.x + global.m[1][1];
    }]])
  t:equal(color, { 1, 3, 6, 2 })
end)

fx.test("names that only desktop GLSL reserves are free", function(t)
  local color = color_of([[
    precision highp float;
    float noise2(vec2 p) { return 1.; }
    float fma(float a, float b, float c) { return 2.; }
    float texture2D(float x) { return x; }
    void mainImage(out vec4 o, vec2 p) {
      lowp float row_major = 4., packed = 3.;
      o = vec4(noise2(p), fma(0., 0., 0.), texture2D(packed), row_major);
    }]])
  t:equal(color, { 1, 2, 3, 4 })
end)

fx.test("a WebGL 1 shader may define what later versions build in", function(t)
  local code = [[
    float round(float x) { return 7.; }
    void main() {
      float texture = 2., flat = 3.;
      gl_FragData[0] = vec4(round(0.), texture, flat, 1);
    }]]
  t:equal(color_of(code, "main"), { 7, 2, 3, 1 })
end)

fx.test("overloading a built-in function leaves its other forms", function(t)
  local color = color_of([[
    vec2 pow(vec2 x, float y) { return vec2(pow(x.x, y), pow(x.y, y)); }
    float length(float a, float b) { return length(vec2(a, b)); }
    float fract(float x) { return 7.; }
    void mainImage(out vec4 o, vec2 p) {
      int list[3];
      o = vec4(pow(vec2(2, 3), 2.), length(4., float(list.length())), fract(.5) + fract(p).x);
    }]])
  t:near(color, { 4, 9, 5, 7.5 }, 1e-4)
end)

fx.test("mainImage may be made by a macro, or wrapped by one", function(t)
  local code = [[
    void inner(out vec4, vec2);
    void mainImage(out vec4 o, vec2 p) { inner(o, p); o *= 2.; }
    #define mainImage inner
    void mainImage(out vec4 o, vec2 p) { o = vec4(p, 1, 2); }]]
  t:equal(color_of(code), { 1, 1, 2, 4 })
  t:equal(color_of("#define mainImage(o, p) o += p.x"), { 0.5, 0.5, 0.5, 0.5 })
end)

fx.test("the packing functions give the bits that the standard defines", function(t)
  local function halves(call)
    local code =
      "void mainImage(out vec4 o, vec2 p) { uint b = %s; o.xy = vec2(b & 65535u, b >> 16); }"
    return { table.unpack(color_of(code:format(call)), 1, 2) }
  end
  t:equal(halves("packHalf2x16(vec2(1, -2.5))"), { 0x3c00, 0xc100 })
  t:equal(halves("packHalf2x16(vec2(1e9, exp2(-24.)))"), { 0x7c00, 1 })
  t:equal(halves("packUnorm2x16(vec2(2, .2))"), { 65535, 13107 })
  t:equal(halves("packSnorm2x16(vec2(-1, 1))"), { 0x8001, 0x7fff })
  local code = [[void mainImage(out vec4 o, vec2 p) {
    o = vec4(unpackHalf2x16(0xc1000200u), unpackSnorm2x16(0x8000u).x, unpackUnorm2x16(13107u).x);
  }]]
  t:near(color_of(code), { 2 ^ -15, -2.5, -1, 0.2 }, 1e-7)
end)

fx.test("st_assert paints a failure by its number", function(t)
  local code =
    "void mainImage(out vec4 o, vec2 p) { st_assert(true); st_assert(%s); o = vec4(.5); }"
  t:equal(color_of(code:format("false, 2")), { 0, 0, 1, 1 })
  t:equal(color_of(code:format("true, 2")), { 0.5, 0.5, 0.5, 0.5 })
end)

fx.test("a shuffled shader is translated or blamed on the user's file", function(t)
  local words = { "\n", "\n#define", "\n#if", "\n#endif", "##", "mainImage" }
  for word in ("struct S { } ( ) [ ] , ; = float S a out uniform 2 return"):gmatch("%S+") do
    words[#words + 1] = word
  end
  for _ = 1, 1000 do
    local picked = {}
    for i = 1, math.random(30) do
      picked[i] = words[math.random(#words)]
    end
    local ok, result = pcall(text_of, table.concat(picked, " "))
    t:ok(ok or result:find("^a%.frag:%d+: "), result)
  end
end)
