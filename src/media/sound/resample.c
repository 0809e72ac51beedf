#include "media/sound/resample.h"

#include <math.h>

// A sinc under a Blackman window, with this many zero crossings on each side.
enum { CROSSINGS = 12, STEPS_PER_CROSSING = 256, KERNEL_END = CROSSINGS * STEPS_PER_CROSSING };
// Reading faster widens the kernel, so that nothing aliases. Past this, it costs too much.
static const double MOST_WIDENING = 8;

static float kernel[KERNEL_END + 2];

void resample_prepare(void) {
    if (kernel[0] != 0) return;
    kernel[0] = 1;
    for (int i = 1; i < KERNEL_END; i++) {
        double x = M_PI * i / STEPS_PER_CROSSING, turn = x / CROSSINGS;
        kernel[i] = (float)(sin(x) / x * (0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn)));
    }
}

static void read_whole(const Stretch *stretch, int64_t index, float out[2]) {
    const Sound *sound = stretch->sound;
    if (index < 0 || index >= sound->frames) {
        out[0] = out[1] = 0;
        if (!stretch->loop) return;
        index = (index % sound->frames + sound->frames) % sound->frames;
    }
    out[0] = sound->samples[index * sound->channels];
    out[1] = sound->samples[(index + 1) * sound->channels - 1];
}

static void read_between(const Stretch *stretch, double frame, double widening, float out[2]) {
    int64_t first = (int64_t)ceil(frame - CROSSINGS * widening);
    int64_t last = (int64_t)floor(frame + CROSSINGS * widening);
    float pace = (float)(STEPS_PER_CROSSING / widening), left = 0, right = 0, total = 0;
    float place = (float)((double)first - frame) * pace;
    const Sound *sound = stretch->sound;
    bool is_inside = first >= 0 && last < sound->frames;
    for (int64_t index = first; index <= last; index++) {
        float away = fabsf(place), pair[2];
        int entry = (int)away;
        float weight = kernel[entry] + (kernel[entry + 1] - kernel[entry]) * (away - (float)entry);
        if (is_inside) {
            pair[0] = sound->samples[index * sound->channels];
            pair[1] = sound->samples[(index + 1) * sound->channels - 1];
        } else {
            read_whole(stretch, index, pair);
        }
        left += weight * pair[0];
        right += weight * pair[1];
        total += weight;
        place += pace;
    }
    out[0] = left / total;
    out[1] = right / total;
}

void resample_add(const Stretch *stretch, float *mix, int frames) {
    resample_prepare();
    double length = (double)stretch->sound->frames;
    double first = stretch->loop ? fmod(stretch->frame, length) : stretch->frame;
    double widening = fmin(fmax(stretch->step, 1), MOST_WIDENING);
    bool is_whole = stretch->step == 1 && first == floor(first);
    for (int i = 0; i < frames; i++) {
        double frame = first + i * stretch->step;
        if (frame >= length && !stretch->loop) return;
        float pair[2];
        if (is_whole)
            read_whole(stretch, (int64_t)frame, pair);
        else
            read_between(stretch, frame, widening, pair);
        if (stretch->mono) pair[0] = pair[1] = (pair[0] + pair[1]) / 2;
        for (int side = 0; side < 2; side++)
            mix[2 * i + side] +=
                pair[side] * (stretch->gain[side] + (float)i * stretch->slope[side]);
    }
}
