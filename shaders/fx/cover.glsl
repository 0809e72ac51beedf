// Rain occlusion: where rain reaches, in either stage. Its uniforms come from `fx.cover`.

uniform sampler2D u_cover_depth;
uniform sampler2D u_cover_soft; // r: the sheltered share; g: that times the shelter's height
uniform vec3 u_cover_min;
uniform vec3 u_cover_max;
uniform vec2 u_cover_slant; // metres that a drop moves along x and z for each that it falls

vec2 cover_uv(vec3 position) {
    vec2 landing = position.xz + u_cover_slant * (position.y - u_cover_min.y);
    vec2 uv = (landing - u_cover_min.xz) / (u_cover_max.xz - u_cover_min.xz);
    return vec2(uv.x, 1.0 - uv.y);
}

float cover_inside(vec2 uv) { return step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5); }

// Where the drop that is aimed through `position` first meets something, before or after it.
vec3 cover_landing(vec3 position) {
    vec2 uv = cover_uv(position);
    float rise = (1.0 - textureLod(u_cover_depth, uv, 0.0).r) * cover_inside(uv);
    float fall = position.y - mix(u_cover_min.y, u_cover_max.y, rise);
    return position + vec3(u_cover_slant.x, -1.0, u_cover_slant.y) * fall;
}

// The share of the rain that reaches a point: 1 in the open and 0 in shelter, with soft edges.
float cover_exposure(vec3 position) {
    vec2 uv = cover_uv(position);
    vec2 soft = textureLod(u_cover_soft, uv, 0.0).rg;
    float roof = mix(u_cover_min.y, u_cover_max.y, soft.g / max(soft.r, 1e-3));
    return 1.0 - soft.r * cover_inside(uv) * smoothstep(0.15, 0.5, roof - position.y);
}
