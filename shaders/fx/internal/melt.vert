// The parts of a melting thing. One program places them all, as each costs time to compile.
#include "fx/internal/melt_front.glsl"
#include "fx/melt.glsl"

const int BODY = 0, DRIP = 1, PUDDLE = 2;
const float TRAIL = 0.55; // a drip's trail, as a share of its head's radius

in vec3 a_position;
in vec3 a_normal;
in vec4 a_color;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform int u_melt_part;
uniform vec3 u_melt_puddle;     // its scale
uniform float u_melt_fall;      // how far below the foot it lies
uniform vec4 u_melt_drips[48];  // a row of u_melt_paths, tail and head along it, radius
uniform sampler2D u_melt_paths; // evenly spaced points; alpha is the path's length
uniform vec3 u_melt_drip_colors[48];
uniform vec3 u_melt_puddle_color;
uniform sampler2D u_melt_noise;
uniform int u_melt_stage;
out vec3 v_position;
out vec3 v_normal;
out vec3 v_cap_normal;
out vec4 v_local; // in metres of a 0.2 m thing; w is the height above the front before clamping
out vec3 v_color;

// A point of a drip's path, which goes straight down after its end.
vec3 path_point(float row, float along) {
    vec2 size = vec2(textureSize(u_melt_paths, 0));
    float whole = textureLod(u_melt_paths, vec2(0.5, row), 0.0).a;
    float u = (0.5 + clamp(along / whole, 0.0, 1.0) * (size.x - 1.0)) / size.x;
    return textureLod(u_melt_paths, vec2(u, row), 0.0).xyz -
           vec3(0.0, max(along - whole, 0.0), 0.0);
}

// A drip's radius at `back` behind its head, in head radii: a bulb, a trail and a round tail.
float drip_radius(float back, float span) {
    vec2 ends = clamp(vec2(back, (span - back) / TRAIL), 0.0, 1.0);
    ends = sqrt(ends * (2.0 - ends));
    return ends.x * ends.y * mix(1.0, TRAIL, smoothstep(1.0, 4.0, back));
}

// The mesh is a tube: x and z go around it, and y runs from 0 at the head to 1 at the tail.
void place_drip(out vec3 position, out vec3 normal) {
    vec4 drip = u_melt_drips[gl_InstanceID];
    float radius = drip.w, span = (drip.z - drip.y) / radius;
    float back = span * a_position.y * a_position.y, along = drip.z - back * radius;
    vec3 centre = path_point(drip.x, along);
    vec3 ahead = normalize(path_point(drip.x, along + radius) - path_point(drip.x, along - radius));
    vec3 side = normalize(vec3(-centre.z, 0.0, centre.x + 1e-9));
    vec3 outward = a_position.x * side + a_position.z * cross(side, ahead);
    float swell =
        1.0 + 0.12 * sin(along / radius * 1.1 + drip.x * 90.0) * smoothstep(2.0, 5.0, back);
    position = centre + outward * (radius * swell * drip_radius(back, span));
    float flare = drip_radius(back + 0.05, span) - drip_radius(back - 0.05, span);
    normal = outward * 0.1 + ahead * flare;
}

void main() {
    vec3 position = a_position, normal = a_normal, cap = vec3(0.0, 1.0, 0.0);
    float excess = 0.0;
    v_color = a_color.rgb;
#ifdef MELT_CLASSIC
    // The classic noise is a whole unit high, which suits a model of about this many units.
    float scale = 6.0 / (0.2 * u_melt_unit);
    position =
        melt_classic_stage(position * scale, u_melt_height * scale, u_melt_noise, u_melt_stage) /
        scale;
    vec3 roof = melt_classic_stage(vec3(a_position.x, 1e3 / scale, a_position.z) * scale,
                                   u_melt_height * scale, u_melt_noise, u_melt_stage);
    excess = u_melt_stage <= 1 ? u_melt_unit : a_position.y - roof.y / scale;
#else
    if (u_melt_part == BODY) {
        vec3 front = melt_front(position.xz);
        excess = position.y - front.z;
        position.y = melt_clamp(position.y, front.z, u_melt_rounding);
        normal = melt_normal(normal, excess, front.xy, u_melt_rounding);
        cap = melt_cap_normal(front.xy);
    } else if (u_melt_part == DRIP) {
#ifdef MELT_DRIPS
        place_drip(position, normal);
        v_color = u_melt_drip_colors[gl_InstanceID];
#endif
        excess = position.y - u_melt_height;
    } else {
        excess = a_color.a; // from 0 in the middle to 1 at the edge
        position *= u_melt_puddle;
        position.y -= u_melt_fall;
        normal /= u_melt_puddle;
        v_color = u_melt_puddle_color;
    }
#endif
    v_position = (a_model * vec4(position, 1.0)).xyz;
    v_normal = normalize(mat3(a_model) * normal);
    v_cap_normal = mat3(a_model) * cap;
    v_local = vec4(position, excess) / u_melt_unit;
    if (u_melt_part == PUDDLE) v_local.w = excess;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
