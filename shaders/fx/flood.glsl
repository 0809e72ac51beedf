// The classic (short, non-physical) formula for rising water: a threshold on noise that falls with
// time.

// The water's alpha where the noise reads `noise`. `line` starts at 1, dry, and falls towards 0.
float flood_classic(float noise, float line) { return noise >= line ? 0.2 : 0.0; }
