// Light from the surroundings, in cd/m2. Its uniforms come from `fx.environment`.

uniform samplerCube u_environment;  // each mip is blurred for a greater roughness
uniform float u_environment_levels; // the mip of roughness 1
uniform float u_environment_scale;  // from its texels to cd/m2
uniform vec2 u_environment_turn;    // the cosine and sine of its rotation about y

// A direction in the world, in the axes of the environment's own image.
vec3 environment_unturned(vec3 direction) {
    vec2 turn = u_environment_turn;
    return vec3(turn.x * direction.x - turn.y * direction.z, direction.y,
                turn.y * direction.x + turn.x * direction.z);
}

// The mip for a perceptual roughness.
float environment_level(float roughness) {
    float r = clamp(roughness, 0.0, 1.0);
    return u_environment_levels * r * (1.5 - 0.5 * r);
}

// The radiance along `direction`, as a surface of that perceptual roughness mirrors it.
vec3 environment_radiance(vec3 direction, float roughness) {
    float level = environment_level(roughness);
    return u_environment_scale *
           textureLod(u_environment, environment_unturned(direction), level).rgb;
}

// What a white matt surface that faces `normal` sends back: its irradiance over pi.
vec3 environment_ambient(vec3 normal) { return environment_radiance(normal, 1.0); }
