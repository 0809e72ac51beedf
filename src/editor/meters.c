#include "editor/meters.h"

#include <string.h>

static double smooth(double old, double fresh) {
    return old > 0 ? old + 0.2 * (fresh - old) : fresh;
}

void meters_add_frame(Meters *meters, double frame_ms, double work_ms) {
    meters->frame_ms[meters->frames++ % METER_FRAMES] = frame_ms;
    meters->work_ms = smooth(meters->work_ms, work_ms);
}

static void add_pass(Meters *meters, const PassProfile *fresh, bool active) {
    int at = 0;
    while (at < meters->pass_count && strcmp(meters->passes[at].profile.name, fresh->name) != 0)
        at++;
    if (at == METER_PASSES) return;
    if (at == meters->pass_count) meters->passes[meters->pass_count++] = (MeteredPass){0};
    PassProfile old = meters->passes[at].profile, kept = *fresh;
    if (kept.target) texture_retain(kept.target);
    kept.gpu_ms = fresh->gpu_ms > 0 ? smooth(old.gpu_ms, fresh->gpu_ms) : old.gpu_ms;
    meters->passes[at] = (MeteredPass){kept, active};
    texture_release(old.target);
}

void meters_add_passes(Meters *meters, const Profile *profile, bool whole) {
    for (int i = 0; whole && i < meters->pass_count; i++) meters->passes[i].active = false;
    for (size_t i = 0; i < profile->count; i++) add_pass(meters, &profile->passes[i], true);
    meters->draw_calls = profile->draw_calls;
}

void meters_restart_passes(Meters *meters, const Profile *load) {
    meters_free(meters);
    for (size_t i = 0; i < load->count; i++) {
        // A nameless pass goes by its number, which means something else in an ordinary frame.
        if (strncmp(load->passes[i].name, "pass ", 5) != 0)
            add_pass(meters, &load->passes[i], false);
    }
}

void meters_free(Meters *meters) {
    while (meters->pass_count) texture_release(meters->passes[--meters->pass_count].profile.target);
}
