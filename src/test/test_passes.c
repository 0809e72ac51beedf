#include "test/test_passes.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void test_passes_begin(void) {
    profile_begin(false);
    profile_keep_targets(true);
}

void test_passes_end(TestPasses *passes) {
    profile_keep_targets(false); // or every step would pay for copies; see test_passes_freeze
    const Profile *profile = profile_end();
    test_passes_free(passes);
    *passes = (TestPasses){memory_zeroed(profile->count + 1, sizeof *passes->items), profile->count,
                           profile->draw_calls, profile->triangles};
    for (size_t i = 0; i < profile->count; i++) {
        passes->items[i] = profile->passes[i];
        profile_retain_targets(&passes->items[i]);
    }
    profile_forget();
}

void test_passes_freeze(TestPasses *passes) {
    for (size_t i = 0; i < passes->count; i++) {
        PassProfile *pass = &passes->items[i], old = *pass;
        for (int j = 0; j < pass->target_count; j++)
            pass->targets[j] = texture_copy(old.targets[j]);
        profile_release_targets(&old);
    }
}

const PassProfile *test_passes_find(const TestPasses *passes, const char *name) {
    for (size_t i = 0; i < passes->count; i++) {
        const char *own = passes->items[i].name; // a long one is cut
        if (strncmp(own, name, sizeof passes->items->name - 1) == 0) return &passes->items[i];
    }
    return NULL;
}

void test_passes_free(TestPasses *passes) {
    for (size_t i = 0; i < passes->count; i++) profile_release_targets(&passes->items[i]);
    free(passes->items);
    *passes = (TestPasses){0};
}
