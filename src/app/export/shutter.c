#include "app/export/shutter.h"

// The number's binary digits, mirrored about the point.
static double radical_inverse(int number) {
    double inverse = 0, digit = 0.5;
    for (; number; number /= 2, digit /= 2) inverse += number % 2 * digit;
    return inverse;
}

// Hammersley's points, each given a row of its own, so that upright and level edges both get every
// shade that `count` allows.
Frame shutter_sample(int sample, int count, double time_s, double open_s) {
    int row = 0;
    double height = radical_inverse(sample);
    for (int other = 0; other < count; other++) row += radical_inverse(other) < height;
    return (Frame){
        .time = time_s + open_s * sample / count,
        .sample = sample,
        .sample_interval = count > 1 ? open_s / count : 0,
        .jitter = {(sample + 0.5) / count - 0.5, (row + 0.5) / count - 0.5},
    };
}
