// Random numbers and smooth noise from integer hashes, which every driver computes alike.
//
//     vec3 chance = noise_random(ivec3(gl_InstanceID, 0, 0));
//     float height = noise_fractal(v_position * 4.0, 3);

// Three uniform random numbers in [0, 1) for a cell. The mixing is pcg3d (Jarzynski and Olano,
// 2020).
vec3 noise_random(ivec3 cell) {
    uvec3 bits = uvec3(cell) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits ^= bits >> 16u;
    }
    return vec3(bits >> 8u) / 16777216.0;
}

// Three unrelated smooth noises from -1 to 1, with features about 1 apart.
vec3 noise_vector(vec3 point) {
    ivec3 cell = ivec3(floor(point));
    vec3 t = smoothstep(0.0, 1.0, point - floor(point));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 weight = mix(1.0 - t, t, vec3(corner));
        sum += weight.x * weight.y * weight.z * noise_random(cell + corner);
    }
    return 2.0 * sum - 1.0;
}

// Smooth noise from -1 to 1, with features about 1 apart.
float noise_smooth(vec3 point) { return noise_vector(point).x; }

// Noise from -1 to 1 in `octaves` layers, each twice as fine and half as strong as the last.
float noise_fractal(vec3 point, int octaves) {
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * noise_smooth(point);
        total += weight;
        weight *= 0.5;
        point = 2.0 * point.yzx + 17.3;
    }
    return sum / max(total, 1.0);
}
