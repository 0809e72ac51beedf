// What the hooks of `fx.particles` are given.

uniform vec3 u_camera; // the eye, for `particle_draw`

struct Particle {
    vec3 position;
    vec3 velocity; // m/s
    float age;     // seconds; it is dead once this reaches `life`
    float life;
    float size;  // a factor on the system's `size`
    vec3 data;   // yours; it starts as the emitter's `data`
    vec3 chance; // three random numbers from 0 to 1 that stay with it; read only
    int index;   // its place in the system; read only
};

struct Sprite {
    vec3 position; // where it is drawn
    vec4 color;    // linear, and not premultiplied
    vec3 emission; // added after lighting
    float size;    // its diameter, in metres
    float angle;   // radians, for a texture
};

// Each hook defines one of these.
void particle_birth(inout Particle particle);
void particle_update(inout Particle particle, float dt);
void particle_draw(Particle particle, inout Sprite sprite);
