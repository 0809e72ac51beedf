vec2 mainSound(float time) { return vec2(0.5 * sin(6.2831853 * fract(441.0 * time)), 3.0); }
