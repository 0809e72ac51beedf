#include "app/export/wav.h"

#include "app/export/progress.h"
#include "app/export/soundtrack.h"
#include "gfx/gfx.h"
#include "os/interrupt.h"

// A scene may move its camera in fx.draw, which is therefore run without its pixels: at each
// frame while it does so, and otherwise only this often.
static const double LOOK_EVERY_S = 0.25;

static bool look(Player *player, double time_s, double *next_look_s, Failure *failure) {
    const Context *context = scene_context(player_scene(player));
    bool matters = context->hearing.asked_for_listener || voices_are_placed(&context->voices);
    if (!matters || time_s < *next_look_s) return true;
    Listener before = scene_listener(player_scene(player));
    if (!player_draw(player, (Frame){.time = time_s, .blind = true}, failure)) return false;
    gfx_end_frame();
    Listener after = scene_listener(player_scene(player));
    bool moved = false;
    for (int axis = 0; axis < 3; axis++)
        moved |= before.position[axis] != after.position[axis] ||
                 before.right[axis] != after.right[axis];
    bool is_first = *next_look_s < 0; // a path often starts where the camera was made
    *next_look_s = moved || is_first ? time_s : time_s + LOOK_EVERY_S;
    return true;
}

static bool play(Soundtrack *track, Player *player, const Arguments *arguments, int64_t frames,
                 Failure *failure) {
    Progress progress = progress_begin();
    double next_look_s = -1;
    bool good = true;
    for (int64_t i = 0; good && i < frames; i++) {
        double time_s = arguments->time_s + (double)i / arguments->fps;
        good = soundtrack_seek(track, player, scene_ticks_before(time_s), failure) &&
               look(player, time_s, &next_look_s, failure);
        progress_show(&progress, (double)(i + 1) / (double)frames, "frame", i + 1, frames);
    }
    progress_end(&progress);
    return good && soundtrack_complete(track, player, failure);
}

int wav_export(Player *player, const Arguments *arguments, const char *path, int64_t frames) {
    Soundtrack track;
    Failure failure = {0};
    Error err;
    bool opened =
        soundtrack_open(&track, path, arguments->time_s, (double)frames / arguments->fps, &err);
    bool played = opened && play(&track, player, arguments, frames, &failure);
    bool written = played && output_commit(&track.output, &err);
    soundtrack_close(&track);
    if (interrupt_requested() && !written) return STATUS_INTERRUPTED;
    if (!written)
        return opened && !played ? report_failure(&failure) : report_error(&err, STATUS_FAILED);
    if (!scene_context(player_scene(player))->voices.used)
        fprintf(stderr, "rainbox: warning: the scene played no sound, so '%s' is silent\n", path);
    return STATUS_OK;
}
