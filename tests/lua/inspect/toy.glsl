uniform vec3 iResolution;
uniform float iTime;

float wave(float t) {
    return 2. * t + 1.; // wave
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    float packed = wave(iTime); // toy
    fragColor = vec4(uv, packed, 1);
}
