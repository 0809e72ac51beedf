// Draws a bubble where refraction shows it.
#include "fx/particle.glsl"
#include "fx/reflection.glsl"

void particle_draw(Particle bubble, inout Sprite sprite) {
    sprite.position = refraction_apparent(bubble.position, u_camera, 0.0);
    sprite.size *= distance(sprite.position, u_camera) / distance(bubble.position, u_camera);
}
