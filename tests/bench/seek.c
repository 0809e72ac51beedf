// What going back costs early and late in a run, against a replay from the start.
// Usage: seek SCENE_FILE WIDTH HEIGHT SECONDS, from the checkout.
#include "cost.h"
#include "gfx/driver.h"
#include "os/bundle.h"
#include "player/player.h"
#include "window/platform.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 15, EARLY_S = 5, LOOP_TICKS = 120 };

static void print(const char *what, Cost cost, Cost replay) {
    printf("    %-22s %9.1f ms %9.1f ms of CPU   %.4f of the replay\n", what, cost.wall, cost.cpu,
           cost.wall / replay.wall);
}

static Cost seek(Player *player, int64_t tick) {
    lap();
    check(player_seek(player, tick, &failure));
    return lap();
}

static Cost draw(Player *player) {
    lap();
    check(player_draw(player, (Frame){.time = (double)player_tick(player) / TICKS_PER_SECOND},
                      &failure));
    return lap();
}

// Ticks come one at a time, as in a window, but only the last few are drawn.
static void play_to(Player *player, int64_t end) {
    while (player_tick(player) < end) {
        check(player_seek(player, player_tick(player) + 1, &failure));
        if (end - player_tick(player) < ROUNDS) draw(player);
    }
}

// A load, every update, and a frame, by a player that keeps no checkpoints.
static Cost time_replay(PlayerDesc desc, int64_t tick) {
    desc.live = false;
    Player *player = player_create(&desc);
    check(player_start(player, &failure)); // fills fx.cache
    draw(player);
    player_aim(player, tick, true);
    check(player_pursue(player, INFINITY, &failure));
    check(player_draw(player, (Frame){.time = (double)tick / TICKS_PER_SECOND}, &failure));
    Cost cost = lap();
    player_destroy(player);
    return cost;
}

static void measure(const PlayerDesc *desc, int seconds) {
    int64_t end = (int64_t)seconds * TICKS_PER_SECOND;
    Cost replay = time_replay(*desc, end), frames[ROUNDS], steps[ROUNDS], laps[ROUNDS];
    Player *player = player_create(desc);
    check(player_start(player, &failure));
    player_pin(player, end - LOOP_TICKS);
    play_to(player, end);
    for (int i = 0; i < ROUNDS; i++) frames[i] = draw(player);
    player_aim(player, end - 1, false);
    check(player_pursue(player, 60, &failure)); // which stops at the first frame, as in a window
    Cost first = lap(), audit = seek(player, end - 1);
    for (int i = 0; i < ROUNDS; i++) steps[i] = seek(player, end - 2 - i);
    for (int i = 0; i < ROUNDS; i++) {
        laps[i] = seek(player, end - LOOP_TICKS);
        seek(player, end - LOOP_TICKS + 2);
    }
    SeekCounts counts = player_seek_counts(player);
    printf("  at %d s, with %zu checkpoints in %.1f MiB\n", seconds, counts.checkpoints,
           (double)counts.bytes / (1 << 20));
    print("replay", replay, replay);
    print("a frame alone", median(frames, ROUNDS), replay);
    print("first step back", first, replay);
    print("the audit after it", audit, replay);
    print("step back", median(steps, ROUNDS), replay);
    print("back to a loop's start", median(laps, ROUNDS), replay);
    check(!player_take_warning(player, &failure.error));
    player_destroy(player);
}

static int number(const char *text) { return (int)strtol(text, NULL, 10); }

int main(int argc, char **argv) {
    check(argc == 5 || error_set(&failure.error, "usage: seek SCENE_FILE WIDTH HEIGHT SECONDS"));
    check(bundle_locate("build", &failure.error) && platform_open_headless(&failure.error));
    Settings settings = {number(argv[2]), number(argv[3]),
                         .quality = gfx_info()->software ? QUALITY_LOW : QUALITY_HIGH};
    PlayerDesc desc = {.path = argv[1], .settings = settings, .live = true};
    printf("%s on %s, %dx%d, %s quality\n", argv[1], gfx_info()->renderer, settings.width,
           settings.height, QUALITY_NAMES[settings.quality]);
    measure(&desc, EARLY_S);
    measure(&desc, number(argv[4]));
    platform_close();
    return 0;
}
