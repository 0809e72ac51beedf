float square(float x) {
    float product = x * x; // square
    return product;
}

float ramp(float x, out int side) {
    side = x < 0.0 ? -1 : 1;
    if (x < 0.0) return 0.0;
    return square(x) + 1.0; // ramp
}
