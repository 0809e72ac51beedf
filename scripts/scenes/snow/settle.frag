// One tick of settling. Snow lands on the top of each cell and slides to its neighbours; what
// reaches an edge drops to the ground. Each flow is the same seen from both cells, so none is lost.
uniform sampler2D u_tops, u_depths;
uniform float u_side;
uniform float u_fall; // metres in this tick
uniform vec3 u_broom; // x, z and radius
in vec2 v_uv;
out vec4 depths;

const vec2 REPOSE = vec2(0.03, 0.008); // the steepest step that holds, on things and on the ground
const vec2 CREEP = vec2(0.012, 0.05);  // the share of any step that evens out in a tick

vec4 at(sampler2D map, int x, int y) {
    return texelFetch(map,
                      clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), 0, textureSize(map, 0).x - 1), 0);
}

vec2 inflow(vec2 here, vec2 there) {
    vec2 rise = there - here;
    return CREEP * rise + 0.15 * (rise - clamp(rise, -REPOSE, REPOSE));
}

void main() {
    vec2 here = at(u_depths, 0, 0).rg;
    vec2 snow = here + inflow(here, at(u_depths, 1, 0).rg) + inflow(here, at(u_depths, -1, 0).rg) +
                inflow(here, at(u_depths, 0, 1).rg) + inflow(here, at(u_depths, 0, -1).rg);
    snow.r += u_fall;

    if (at(u_tops, 0, 0).g == 0.0) snow = vec2(0.0, snow.r + snow.g);

    vec2 xz = (v_uv - 0.5) * vec2(u_side, -u_side);
    if (distance(xz, u_broom.xy) < u_broom.z) snow *= 0.7;
    depths = vec4(snow, 0.0, 1.0);
}
