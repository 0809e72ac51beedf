#include "editor/meters.h"

#include <string.h>

static double smooth(double old, double fresh) {
    return old > 0 ? old + 0.2 * (fresh - old) : fresh;
}

void meters_add_frame(Meters *meters, double frame_ms, double work_ms) {
    meters->frame_ms[meters->frames++ % METER_FRAMES] = frame_ms;
    meters->work_ms = smooth(meters->work_ms, work_ms);
}

static bool comes_before(PassPlace a, PassPlace b) {
    return a.stage != b.stage ? a.stage > b.stage : a.number < b.number;
}

// NULL if there is no room for another.
static MeteredPass *find_pass(Meters *meters, const PassProfile *fresh) {
    MeteredPass *passes = meters->passes;
    for (int i = 0; i < meters->pass_count; i++)
        if (strcmp(passes[i].profile.name, fresh->name) == 0) return &passes[i];
    if (meters->pass_count == PROFILE_PASSES) return NULL;
    int at = meters->pass_count++;
    for (; at > 0 && comes_before(fresh->place, passes[at - 1].profile.place); at--)
        passes[at] = passes[at - 1];
    passes[at] = (MeteredPass){.profile.place = fresh->place};
    return &passes[at];
}

static void add_pass(Meters *meters, const PassProfile *fresh) {
    MeteredPass *pass = find_pass(meters, fresh);
    if (!pass) return;
    PassProfile old = pass->profile, kept = *fresh;
    profile_retain_targets(&kept);
    kept.place = old.place;
    kept.gpu_ms = fresh->gpu_ms > 0 ? smooth(old.gpu_ms, fresh->gpu_ms) : old.gpu_ms;
    *pass = (MeteredPass){kept, fresh->place.stage != STAGE_LOAD};
    profile_release_targets(&old);
}

void meters_add_passes(Meters *meters, const Profile *profile, bool whole) {
    for (int i = 0; whole && i < meters->pass_count; i++) meters->passes[i].active = false;
    for (size_t i = 0; i < profile->count; i++) add_pass(meters, &profile->passes[i]);
    meters->draw_calls = profile->draw_calls;
    meters->triangles = profile->triangles;
}

void meters_restart_passes(Meters *meters, const Profile *load) {
    meters_free(meters);
    for (size_t i = 0; i < load->count; i++) {
        // Loading may have dozens of nameless passes, whose targets it has long let go.
        if (strncmp(load->passes[i].name, "load pass ", 10) != 0)
            add_pass(meters, &load->passes[i]);
    }
}

void meters_free(Meters *meters) {
    while (meters->pass_count)
        profile_release_targets(&meters->passes[--meters->pass_count].profile);
}
