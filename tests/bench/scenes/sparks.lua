-- 50,176 sparks, whose positions and velocities are simulated in a texture.
local SIDE = 224
local sparks = fx.texture.new { size = SIDE, format = "rgba32f", keep = "sparks" }
local next_sparks = fx.texture.new { size = SIDE, format = "rgba32f" }

local move = fx.shader {
  fragment = [[
    uniform sampler2D u_sparks;
    uniform float u_turn;
    out vec4 spark;
    void main() {
        spark = texelFetch(u_sparks, ivec2(gl_FragCoord.xy), 0);
        spark.w -= 1.0 / 60.0;
        spark.xy += spark.zw / 60.0;
        vec2 dice = fract(gl_FragCoord.xy * 0.618 + gl_FragCoord.yx * 0.0137 + u_turn);
        if (spark.y <= 0.0 && dice.x < 0.1)
            spark = vec4(0.0, 0.0, dice.y - 0.5, 1.0 + 8.0 * dice.x);
    }
  ]],
}
local show = fx.shader {
  fragment = [[
    uniform sampler2D u_sparks;
    in vec2 v_uv;
    out vec4 color;
    void main() { color = vec4(abs(texture(u_sparks, v_uv).xyz), 1.0); }
  ]],
}

function fx.update()
  fx.pass({ target = next_sparks }):fill(move, { u_sparks = sparks, u_turn = math.random() })
  sparks:swap(next_sparks)
end

function fx.draw()
  fx.pass({}):fill(show, { u_sparks = sparks })
end
