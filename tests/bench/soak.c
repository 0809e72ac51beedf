// Shows whether memory stays flat through a long run. `make soak` runs it.
#include "base/memory.h"
#include "base/suggest.h"
#include "gfx/gfx.h"
#include "os/bundle.h"
#include "os/clock.h"
#include "os/output.h"
#include "player/player.h"
#include "window/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char SCENE[] = "build/soak/soak.lua"; // in a copy of the street's folder
static Failure failure;

static void must(bool ok) {
    if (ok) return;
    fprintf(stderr, "%s\n", failure.error.message);
    exit(1);
}

// Of the whole process, which on a software renderer includes the textures.
static double resident_mib(void) {
    char line[128] = "0 0";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && !fgets(line, sizeof line, file)) exit(1);
    if (file) fclose(file);
    return strtod(line + strcspn(line, " "), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

// The peaks of an early stretch and of all that follows it, since the collector makes a sawtooth.
typedef struct {
    double resident[2], gpu[2];
} Peaks;

static void measure(Peaks *peaks, bool late) {
    double resident = resident_mib(), gpu = (double)gfx_memory() / (1 << 20);
    if (resident > peaks->resident[late]) peaks->resident[late] = resident;
    if (gpu > peaks->gpu[late]) peaks->gpu[late] = gpu;
}

static void save(const char *text) { must(output_save(SCENE, text, strlen(text), &failure.error)); }

static Player *start(const char *path) {
    Settings settings = {.width = 160, .height = 90, .quality = QUALITY_LOW};
    Player *player = player_create(&(PlayerDesc){path, settings, .live = true});
    must(player_start(player, &failure));
    return player;
}

static void step(Player *player, int64_t ticks) {
    must(player_seek(player, player_tick(player) + ticks, &failure));
    Frame frame = {.time = (double)player_tick(player) / TICKS_PER_SECOND};
    must(player_draw(player, frame, &failure) != NULL);
    gfx_end_frame();
}

static Player *soak_garbage(Peaks *peaks) {
    save("local shader = fx.shader()\n"
         "function fx.draw()\n"
         "  local mesh = fx.mesh.plane({ size = 1 + fx.time, segments = 64 })\n"
         "  local texture = fx.texture.new({ size = 1024 })\n"
         "  fx.pass({ target = texture, clear = { 1, 0, 0 } }):draw(mesh, shader)\n"
         "end\n");
    Player *player = start(SCENE);
    for (int frame = 0; frame < 60 * TICKS_PER_SECOND; frame++) {
        step(player, 1);
        measure(peaks, frame >= TICKS_PER_SECOND);
    }
    return player;
}

static Player *soak_reloads(Peaks *peaks) {
    static const char *const faults[] = {
        "local = 1",
        "error('in loading')",
        "fx.shader({ fragment = 'void main() { oops }' })",
        "function fx.update() error('in a tick') end",
        "function fx.draw() error('in a frame') end",
    };
    static const char street[] = "require('main')\n";
    save(street);
    Player *player = start(SCENE);
    step(player, 10 * TICKS_PER_SECOND);
    for (size_t i = 0; i < 1000; i++) {
        char text[256];
        snprintf(text, sizeof text, "%slocal edit = %zu\n%s", street, i,
                 i % 2 ? faults[i / 2 % COUNT_OF(faults)] : "");
        save(text);
        bool loaded = player_reload(player, true, &failure);
        if (i % 2 && loaded) error_set(&failure.error, "a broken save loaded: %s", text);
        must(loaded == (i % 2 == 0));
        measure(peaks, i >= 100);
    }
    return player;
}

static Player *soak_hour(Peaks *peaks) {
    Player *player = start(bundle_path("scripts/scenes/street/main.lua").text);
    for (int second = 0; second < 3600; second += 5) { // every tick, and a frame now and then
        step(player, 5 * TICKS_PER_SECOND);
        measure(peaks, second >= 60);
    }
    return player;
}

static const char *const NAMES[] = {"garbage", "reloads", "hour", NULL};
static Player *(*const CASES[])(Peaks *) = {soak_garbage, soak_reloads, soak_hour};

int main(int argc, char **argv) {
    int chosen = argc == 2 ? suggest_index(argv[1], NAMES) : -1;
    if (chosen < 0) {
        fprintf(stderr, "usage: soak CASE (%s)\n", suggest_list(NAMES).text);
        return 2;
    }
    must(bundle_locate("build", &failure.error) && platform_open_headless(&failure.error));
    limit_set(LIMIT_CHECKPOINT_MEMORY, 1 << 20); // so that they are full early, and then turn over
    Peaks peaks = {0};
    double start_s = clock_seconds();
    player_destroy(CASES[chosen](&peaks));
    printf("%-8s resident %.1f -> %.1f MiB (%.3f times), GPU %.1f -> %.1f MiB, in %.0f s\n",
           argv[1], peaks.resident[0], peaks.resident[1], peaks.resident[1] / peaks.resident[0],
           peaks.gpu[0], peaks.gpu[1], clock_seconds() - start_s);
    platform_close();
    return 0;
}
