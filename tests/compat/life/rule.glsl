float rule(float alive, float neighbours) {
    return neighbours == 3.0 || (neighbours == 2.0 && alive == 1.0) ? 1.0 : 0.0;
}
