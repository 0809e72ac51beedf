// What a save costs: reloads a scene after changing one number in it, against loading it cold.
// Usage: reload SCENE_FILE, from the checkout. The file is rewritten, so pass a copy.
#include "cost.h"
#include "gfx/gfx.h"
#include "os/bundle.h"
#include "os/output.h"
#include "player/player.h"
#include "window/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 7 };

static void print(const char *what, Cost cost, const Cost *cold) {
    printf("  %-26s %8.1f ms %8.1f ms of CPU", what, cost.wall, cost.cpu);
    if (cold) printf("   %.3f of the cold load", cost.wall / cold->wall);
    printf("\n");
}

// Puts another digit after the first fraction in fx.update or later.
static void edit(const char *path, const Buffer *original, int round) {
    const char *update = strstr(original->data, "function fx.update");
    const char *at = update ? update : original->data;
    while (*at && !(at[0] == '.' && at[1] >= '0' && at[1] <= '9')) at++;
    check(*at || error_set(&failure.error, "%s has no fraction to change", path));
    at += 1 + strspn(at + 1, "0123456789");
    Buffer text = {0};
    buffer_format(&text, "%.*s0%d%s", (int)(at - original->data), original->data, round + 1, at);
    check(output_save(path, text.data, text.size, &failure.error));
    buffer_free(&text);
}

static Cost draw(Player *player) {
    Frame frame = {.time = (double)player_tick(player) / TICKS_PER_SECOND};
    lap();
    check(player_draw(player, frame, &failure));
    return lap();
}

int main(int argc, char **argv) {
    Buffer original = {0};
    check(argc == 2 || error_set(&failure.error, "usage: reload SCENE_FILE"));
    check(bundle_locate("build", &failure.error) && platform_open_headless(&failure.error) &&
          file_read(argv[1], 1 << 24, &original, &failure.error));
    Settings settings = {1280, 720, .quality = gfx_info()->software ? QUALITY_LOW : QUALITY_HIGH};
    Player *player = player_create(&(PlayerDesc){.path = argv[1], .settings = settings});

    lap();
    check(player_start(player, &failure));
    Cost cold = lap(), first_frame = draw(player);
    check(player_seek(player, 3 * (int64_t)TICKS_PER_SECOND, &failure));
    Cost playing[ROUNDS], paused[ROUNDS], after[ROUNDS], frames[ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++) {
        edit(argv[1], &original, i);
        lap();
        check(player_reload(player, i % 2, &failure));
        (i % 2 ? playing : paused)[i / 2] = lap();
        if (i % 2 == 0) continue;
        after[i / 2] = draw(player);
        check(player_seek(player, player_tick(player) + 1, &failure));
        frames[i / 2] = draw(player);
    }
    printf("  %s, 1280x720, %s quality\n", gfx_info()->renderer, QUALITY_NAMES[settings.quality]);
    print("cold load", cold, NULL);
    print("reload while playing", median(playing, ROUNDS), &cold);
    print("reload while paused", median(paused, ROUNDS), &cold);
    // Drivers put off some work until a draw, so a load can hide costs in the frame after it.
    print("frame after the cold load", first_frame, NULL);
    print("frame after a reload", median(after, ROUNDS), NULL);
    print("any other frame", median(frames, ROUNDS), NULL);
    player_destroy(player);
    buffer_free(&original);
    platform_close();
    return 0;
}
