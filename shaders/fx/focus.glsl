// How far a thin lens blurs what lies at a distance. Its uniform comes from `fx.depth_of_field`.

// x: the blur's radius at infinity; y: the distance in focus, in metres; z: the largest radius.
// Radii are shares of the image's height.
uniform vec3 u_focus;

// The radius of the circle of confusion, as a share of the image's height, for a point that lies
// `depth_m` along the view. It is negative in front of the focus.
float focus_radius(float depth_m) {
    return clamp(u_focus.x * (1.0 - u_focus.y / max(depth_m, 1e-4)), -u_focus.z, u_focus.z);
}
