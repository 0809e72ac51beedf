// Copies where the particles are into one of the trail's slots.
uniform sampler2D u_particles_place;
out vec4 color;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    color =
        texelFetch(u_particles_place, ivec2(at.x, at.y % textureSize(u_particles_place, 0).y), 0);
}
