// `rainbox render`.
#include "app/launch.h"
#include "media/png.h"
#include "platform/platform.h"

#include <stdio.h>
#include <string.h>

static Path frame_path(const char *pattern, int64_t index) {
    const char *mark = strstr(pattern, "%04d");
    if (!mark) return path_from(pattern);
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s%04lld%s", (int)(mark - pattern), pattern,
             (long long)index, mark + 4);
    return path;
}

static bool render_frames(Player *player, const Arguments *arguments, Failure *failure) {
    if (!player_start(player, failure)) return false;
    for (int64_t i = 0; i < (arguments->frames ? arguments->frames : 1); i++) {
        double time = arguments->time_s + (double)i / arguments->fps;
        if (!player_seek(player, scene_ticks_before(time), failure)) return false;
        Texture *screen = player_draw(player, (Frame){.time = time}, failure);
        Image image;
        if (!screen || !texture_read(screen, 0, 0, &image, &failure->error)) return false;
        bool saved = png_save(&image, (PngOptions){.alpha = arguments->alpha},
                              frame_path(arguments->output, i).text, &failure->error);
        image_free(&image);
        if (!saved) return false;
    }
    return true;
}

int command_render(const Arguments *arguments) {
    Failure failure = {0};
    if (!arguments->output || !path_has_extension(arguments->output, ".png")) {
        error_set(&failure.error, "render needs -o FILE.png");
        return report_error(&failure.error, STATUS_USAGE);
    }
    int status = STATUS_OK;
    Player *player = launch_player(arguments, &status);
    if (!player) return status;
    if (!platform_open_headless(&failure.error)) {
        player_destroy(player);
        return report_error(&failure.error, STATUS_FAILED);
    }
    if (!render_frames(player, arguments, &failure)) status = report_failure(&failure);
    player_destroy(player);
    platform_close();
    return status;
}
