#include "media/sound/analysis.h"

#include "base/memory.h"

#include <kiss_fftr.h>
#include <math.h>
#include <string.h>

enum { WINDOW = 2048, WINDOW_TICKS = (WINDOW + TICK_FRAMES - 1) / TICK_FRAMES };
// Each tick keeps this much of the spectrum before it. A tick that is no longer remembered would
// count for -116 dB.
static const float SMOOTHING = 0.8F;
static const double QUIETEST_DB = -100, RANGE_DB = 70;

static void transform(const float samples[WINDOW], kiss_fft_cpx bins[WINDOW / 2 + 1]) {
    static kiss_fftr_cfg plan; // for as long as the process lasts
    if (!plan) {
        size_t size = 0;
        kiss_fftr_alloc(WINDOW, 0, NULL, &size);
        plan = kiss_fftr_alloc(WINDOW, 0, memory_zeroed(1, size), &size);
    }
    kiss_fftr(plan, samples, bins);
}

static void mix_before(const Voices *voices, int64_t tick, float *mono, int count) {
    float mix[2 * TICK_FRAMES];
    while (count) {
        voices_mix(voices, --tick, mix);
        for (size_t i = TICK_FRAMES; i-- && count;)
            mono[--count] = (mix[2 * i] + mix[2 * i + 1]) / 2;
    }
}

// Of the window that ends where `tick` starts.
static float *find_magnitudes(const Voices *voices, int64_t tick) {
    float samples[WINDOW], *magnitudes = memory_zeroed(SPECTRUM_BINS, sizeof(float));
    kiss_fft_cpx bins[WINDOW / 2 + 1];
    mix_before(voices, tick, samples, WINDOW);
    for (int i = 0; i < WINDOW; i++) {
        double turn = 2 * M_PI * i / WINDOW;
        samples[i] *= (float)(0.42 - 0.5 * cos(turn) + 0.08 * cos(2 * turn)); // Blackman
    }
    transform(samples, bins);
    for (int i = 0; i < SPECTRUM_BINS; i++) magnitudes[i] = hypotf(bins[i].r, bins[i].i) / WINDOW;
    return magnitudes;
}

static uint8_t to_byte(double value) { return (uint8_t)fmin(fmax(value, 0), 255); }

Analysis analysis_of(const Voices *voices) {
    float smooth[SPECTRUM_BINS] = {0}, latest[SPECTRUM_BINS], weight = 1 - SMOOTHING;
    for (int age = 0; age <= REMEMBERED_TICKS - WINDOW_TICKS; age++) {
        Score *score = voices_score(voices, voices->tick - age - 1);
        if (!score) break;
        if (!score->magnitudes) score->magnitudes = find_magnitudes(voices, voices->tick - age);
        for (int i = 0; i < SPECTRUM_BINS; i++) smooth[i] += weight * score->magnitudes[i];
        weight *= SMOOTHING;
    }
    mix_before(voices, voices->tick, latest, SPECTRUM_BINS);
    Analysis analysis;
    for (int i = 0; i < SPECTRUM_BINS; i++) {
        double decibels = 20 * log10(fmax(smooth[i], 1e-10));
        analysis.spectrum[i] = to_byte(255 * (decibels - QUIETEST_DB) / RANGE_DB);
        analysis.waveform[i] = to_byte(128 * (1 + (double)latest[i]));
    }
    return analysis;
}

static bool takes(const Excerpt *excerpt, int channel) {
    return excerpt->channel < 0 || excerpt->channel == channel;
}

double analysis_peak(const Sound *sound, const Excerpt *excerpt) {
    float peak = 0;
    for (int64_t i = excerpt->first * sound->channels; i < excerpt->end * sound->channels; i++)
        if (takes(excerpt, (int)(i % sound->channels)))
            peak = fmaxf(peak, fabsf(sound->samples[i]));
    return peak;
}

// The squares of sine windows that overlap by half add up to 1, so each sample counts once.
static double band_energy(const Sound *sound, const Excerpt *excerpt, int channel) {
    double energy = 0;
    float samples[WINDOW];
    kiss_fft_cpx bins[WINDOW / 2 + 1];
    for (int64_t first = excerpt->first - WINDOW / 2; first < excerpt->end; first += WINDOW / 2) {
        for (int i = 0; i < WINDOW; i++) {
            bool inside = first + i >= excerpt->first && first + i < excerpt->end;
            samples[i] = inside ? sound->samples[(first + i) * sound->channels + channel] : 0;
            samples[i] *= (float)sin(M_PI * (i + 0.5) / WINDOW);
        }
        transform(samples, bins);
        for (int i = 0; i <= WINDOW / 2; i++) {
            double hz = (double)i * sound->rate / WINDOW, mirrors = i % (WINDOW / 2) ? 2 : 1;
            if (hz >= excerpt->low_hz && hz < excerpt->high_hz)
                energy += mirrors * (bins[i].r * bins[i].r + bins[i].i * bins[i].i) / WINDOW;
        }
    }
    return energy;
}

static double whole_energy(const Sound *sound, const Excerpt *excerpt, int channel) {
    double energy = 0;
    for (int64_t i = excerpt->first; i < excerpt->end; i++) {
        double sample = sound->samples[i * sound->channels + channel];
        energy += sample * sample;
    }
    return energy;
}

double analysis_rms(const Sound *sound, const Excerpt *excerpt) {
    bool banded = excerpt->low_hz > 0 || isfinite(excerpt->high_hz);
    double energy = 0, count = 0;
    for (int channel = 0; channel < sound->channels; channel++) {
        if (!takes(excerpt, channel)) continue;
        energy += (banded ? band_energy : whole_energy)(sound, excerpt, channel);
        count += (double)(excerpt->end - excerpt->first);
    }
    return count > 0 ? sqrt(energy / count) : 0;
}
