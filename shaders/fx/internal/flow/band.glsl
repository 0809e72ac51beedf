// Obstacles are looked for in a band this high above the ground. One that fills it is a wall.
const float BAND_M = 0.3, WALL_M = 2.0;
