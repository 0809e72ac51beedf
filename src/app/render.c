// `rainbox render`: checks what is asked for, then exports it once, or after every save.
#include "app/export/export.h"
#include "app/export/wav.h"
#include "app/launch.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/interrupt.h"
#include "os/output.h"
#include "window/platform.h"

#include <math.h>
#include <stdio.h>

static const double QUIET_POLL_S = 0.05, SETTLING_POLL_S = 0.005;

typedef struct {
    const Arguments *arguments;
    Player *player;
    Destination destination;
    int64_t frames;
    FileChanges option_files; // --preset and --replay
} Render;

// Without a length, a film or a series lasts as long as its recording.
static bool choose_length(Render *render, Error *err) {
    const Arguments *arguments = render->arguments;
    const Destination *destination = &render->destination;
    bool many = destination->video || destination->wav || destination->mark_length;
    render->frames = arguments->frames;
    if (!render->frames && many && arguments->replay) {
        double end_s = (double)player_journal(render->player)->end / TICKS_PER_SECOND;
        double frames = (end_s - arguments->time_s) * arguments->fps;
        render->frames = (int64_t)fmax(1, ceil(frames - 1e-6));
    }
    if (!render->frames && (destination->video || destination->wav))
        return error_set(err, "a %s needs a length: give --duration SECONDS or --frames N",
                         destination->wav ? "sound" : "film");
    if (!render->frames) render->frames = 1;
    if (render->frames == 1 || many) return true;
    return error_set(err,
                     "'%s' holds one frame, not %lld; name a series such as 'frame%%04d.png', or a "
                     ".mp4, .webm or .gif file",
                     destination->path, (long long)render->frames);
}

static bool check_gif_rate(double fps, Error *err) {
    if (fps > GIF_MAX_FPS)
        return error_set(err, "a GIF holds at most %d frames a second; lower --fps", GIF_MAX_FPS);
    if (fps > GIF_MAX_BROWSER_FPS && console_is_terminal(stderr))
        fprintf(stderr, "rainbox: browsers play a GIF of more than --fps %d too slowly\n",
                GIF_MAX_BROWSER_FPS);
    return true;
}

static bool plan(Render *render, Error *err) {
    const Arguments *arguments = render->arguments;
    if (!arguments->output) return error_set(err, "render needs a file to write: -o picture.png");
    Destination *destination = &render->destination;
    return destination_parse(destination, arguments->output, err) && choose_length(render, err) &&
           (destination->video != VIDEO_GIF || check_gif_rate(arguments->fps, err)) &&
           output_check(destination_frame(destination, 0).text, err) &&
           (!arguments->record || output_check(arguments->record, err));
}

static int render_once(const Render *render) {
    const Arguments *arguments = render->arguments;
    int status =
        render->destination.wav
            ? wav_export(render->player, arguments, arguments->output, render->frames)
            : export_frames(render->player, arguments, &render->destination, render->frames);
    Error err;
    if (status == STATUS_OK && arguments->record &&
        !launch_save_recording(render->player, arguments->record, &err))
        return report_error(&err, STATUS_FAILED);
    return status;
}

// Call it before they are read, so that no save is missed.
static void watch_option_files(Render *render) {
    const Arguments *arguments = render->arguments;
    file_changes_free(&render->option_files);
    if (arguments->preset) file_changes_add(&render->option_files, arguments->preset);
    // A recording that we write ourselves would start the next round, for ever.
    if (arguments->replay &&
        !(arguments->record && file_same(arguments->replay, arguments->record)))
        file_changes_add(&render->option_files, arguments->replay);
}

static bool wait_for_save(Render *render) {
    while (!interrupt_requested()) {
        ChangeState scene = player_poll_files(render->player);
        ChangeState options = file_changes_poll(&render->option_files, clock_seconds());
        bool settling = scene == CHANGE_SETTLING || options == CHANGE_SETTLING;
        if (!settling && (scene == CHANGE_SAVED || options == CHANGE_SAVED)) return true;
        clock_sleep(settling ? SETTLING_POLL_S : QUIET_POLL_S);
    }
    return false;
}

// While a preset or a recording is bad, the last good one serves.
static int render_again(Render *render) {
    if (file_changes_changed(&render->option_files)) {
        int status = STATUS_OK;
        Error err;
        watch_option_files(render);
        if (!launch_again(render->player, render->arguments, &status)) return status;
        choose_length(render, &err); // whether it has one does not depend on the files
    }
    return render_once(render);
}

// A failure leaves the last picture in place, and waits for the save that mends it.
static int render_on_every_save(Render *render) {
    int status = render_once(render);
    if (status == STATUS_USAGE) return status;
    for (;; status = render_again(render)) {
        if (status == STATUS_OK) fprintf(stderr, "rainbox: wrote '%s'\n", render->destination.path);
        if (!wait_for_save(render)) return STATUS_INTERRUPTED;
    }
}

// Destroys the player, which has to go before OpenGL does.
static int open_and_render(Render *render) {
    Error err;
    int status;
    bool planned = plan(render, &err);
    bool opened = planned && platform_open_headless(&err);
    if (opened)
        status = render->arguments->watch ? render_on_every_save(render) : render_once(render);
    else
        status = report_error(&err, planned ? STATUS_FAILED : STATUS_USAGE);
    player_destroy(render->player);
    if (opened) platform_close();
    return status;
}

int command_render(const Arguments *arguments) {
    int status = STATUS_OK;
    Render render = {.arguments = arguments};
    watch_option_files(&render);
    render.player = launch_player(arguments, &status);
    if (render.player) status = open_and_render(&render);
    file_changes_free(&render.option_files);
    return status;
}
