// `rainbox run`.
#include "app/launch.h"
#include "editor/controls.h"
#include "editor/drop.h"
#include "editor/remote.h"
#include "gfx/gfx.h"
#include "gfx/output/present.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/output.h"
#include "os/rescue.h"
#include "window/platform.h"

#include <math.h>
#include <stdio.h>

// A smaller window starts with the panel hidden. In points.
enum { PANEL_LEAST_WIDTH = 560, PANEL_LEAST_HEIGHT = 320 };
// While the user drags the window's edge the picture is only stretched, since each new size may
// cost a reload, now and in every replay.
static const double RESIZE_SETTLE_S = 0.1;
static const double LONGEST_WAIT_S = 0.25; // in case a signal does not end it
static const double REMOTE_WAIT_S = 0.02;  // nor does a packet

typedef struct {
    const Arguments *arguments;
    Transport transport;
    PanelView view;
    Panel *panel;
    Controls controls;
    Speaker *speaker;
    Remote *remote; // with --osc
    bool quit, damaged;
    bool minimised;
    int64_t troubles_seen;
    double resized_s;
    int refused_size[2];
    double next_frame_s;
    bool record; // until another scene is dropped on the window
    int status;
} Session;

static void set_title(const Player *player) {
    Buffer title = {0};
    buffer_format(&title, "%s - rainbox", saving_stem(player).text);
    window_set_title(buffer_text(&title));
    buffer_free(&title);
}

static void save_recording(void *data) {
    Session *session = data;
    Error err;
    if (player_scene(session->transport.player) &&
        !launch_save_recording(session->transport.player, session->arguments->record, &err))
        session->status = report_error(&err, STATUS_FAILED);
}

static void end_recording(Session *session) {
    rescue_set(NULL, NULL);
    const char *difference = player_replay_difference(session->transport.player);
    if (session->record && difference) fprintf(stderr, "rainbox: warning: %s\n", difference);
    if (session->record) save_recording(session);
    session->record = false;
}

static void handle_drop(Session *session, const char *path) {
    Transport opened;
    if (!drop_file(&session->transport, path, &opened)) return;
    end_recording(session);
    panel_remember(session->panel);
    transport_close(&session->transport);
    session->transport = opened;
    panel_remember(session->panel);
    set_title(session->transport.player);
}

static void handle_events(Session *session) {
    WindowEvent event;
    while (window_next_event(&event)) {
        if (event.kind == WINDOW_QUIT) {
            session->quit = true;
        } else if (event.kind == WINDOW_DROP) {
            handle_drop(session, event.text.text);
        } else if (event.kind != WINDOW_DAMAGE) {
            controls_handle(&session->controls, &event);
        }
        if (event.kind != WINDOW_MOTION || session->view.shown) session->damaged = true;
    }
    WindowState state = window_state();
    if (state.width != session->view.width || state.height != session->view.height)
        session->resized_s = clock_seconds();
    session->view.width = state.width;
    session->view.height = state.height;
    session->view.scale = state.scale;
    session->minimised = state.minimised;
    if (state.minimised) speaker_hush(session->speaker);
}

// In the past, the scene keeps the size that it had then, unless the user has just resized.
static void follow_size(Session *session) {
    Transport *transport = &session->transport;
    const Player *player = transport->player;
    int width = session->view.width, height = session->view.height;
    if (clock_seconds() - session->resized_s < RESIZE_SETTLE_S ||
        player_seeking(player, NULL, NULL))
        return;
    bool in_past = player_tick(player) < player_journal(player)->end;
    bool refused = width == session->refused_size[0] && height == session->refused_size[1] &&
                   transport->rejected.active;
    bool asked = session->resized_s > 0;
    session->resized_s = 0;
    if ((in_past && !asked) || refused || transport_resize(transport, width, height)) return;
    session->refused_size[0] = width;
    session->refused_size[1] = height;
    session->damaged = true;
}

static void paint(Session *session) {
    if (session->troubles_seen != session->transport.troubles) session->view.error_folded = false;
    session->troubles_seen = session->transport.troubles;
    if (session->view.error_folded) transport_dismiss(&session->transport);
    present_window(panel_draw(session->panel), session->view.width, session->view.height);
    window_set_typing(panel_typing(session->panel));
    window_swap();
    gfx_end_frame();
    session->damaged = false;
}

// Time passes in whole frame periods, so that ticks fall evenly on frames.
static double take_elapsed(Session *session) {
    double period_s = 1 / session->arguments->fps;
    double periods = 1 + floor((clock_seconds() - session->next_frame_s) / period_s);
    session->next_frame_s += periods * period_s;
    return periods * period_s;
}

static double next_work_s(const Session *session) {
    const Transport *transport = &session->transport;
    if (session->minimised) return INFINITY;
    if (player_seeking(transport->player, NULL, NULL) || transport->test_writer) return 0;
    if (session->damaged || transport_busy(transport) || controls_busy(&session->controls))
        return session->next_frame_s;
    return fmax(session->next_frame_s,
                fmin(transport->next_look_s, panel_next_change_s(session->panel)));
}

static void work(Session *session) {
    Transport *transport = &session->transport;
    bool was_playing = transport_playing(transport);
    double elapsed_s = take_elapsed(session);
    if (!was_playing) transport_wait(transport, elapsed_s);
    controls_update(&session->controls);
    follow_size(session);
    bool changed = transport_update(transport, was_playing ? elapsed_s : 0);
    if (changed || session->damaged || clock_seconds() >= panel_next_change_s(session->panel))
        paint(session);
}

static void loop(Session *session) {
    handle_events(session);
    paint(session);
    session->next_frame_s = clock_seconds();
    while (!session->quit && !interrupt_requested() && !transport_ended(&session->transport)) {
        double longest_s = session->remote ? REMOTE_WAIT_S : LONGEST_WAIT_S;
        window_wait(fmin(next_work_s(session) - clock_seconds(), longest_s));
        handle_events(session);
        if (remote_poll(session->remote, &session->transport)) session->damaged = true;
        if (session->minimised) session->next_frame_s = clock_seconds();
        if (clock_seconds() >= next_work_s(session)) work(session);
    }
}

static int play(Session *session, Player *player) {
    const Arguments *arguments = session->arguments;
    Transport *transport = &session->transport;
    WindowState state = window_state();
    Failure failure;
    if (!arguments->replay) player_resize(player, state.width, state.height, &failure);
    set_title(player);
    present_window(NULL, state.width, state.height); // while the scene loads
    window_swap();
    int64_t first_tick = scene_ticks_before(arguments->time_s);
    TransportDesc desc = {player, report_failure, first_tick, .frame_s = 1 / arguments->fps,
                          .speaker = session->speaker};
    if (arguments->frames) {
        double last_s = arguments->time_s + (double)(arguments->frames - 1) / arguments->fps;
        desc.has_length = true;
        desc.length = scene_ticks_before(last_s) - first_tick;
    }
    if (!transport_open(transport, &desc)) return STATUS_USAGE;
    session->view = (PanelView){
        .width = state.width,
        .height = state.height,
        .mouse = {-1, -1},
        .shown = state.width >= PANEL_LEAST_WIDTH * state.scale &&
                 state.height >= PANEL_LEAST_HEIGHT * state.scale,
    };
    session->panel = panel_create(transport, &session->view);
    session->controls =
        (Controls){.transport = transport, .panel = session->panel, .view = &session->view};
    session->record = arguments->record != NULL;
    if (session->record) rescue_set(save_recording, session);
    loop(session);
    panel_remember(session->panel);
    player_stop_seeking(transport->player);
    end_recording(session);
    if (interrupt_requested()) return STATUS_INTERRUPTED;
    return transport_stalled(transport) ? STATUS_FAILED : session->status;
}

static bool listen_for_osc(Session *session, Error *err) {
    const Arguments *arguments = session->arguments;
    if (!*arguments->osc_address) return true;
    session->remote = remote_open(arguments->osc_address, arguments->osc_port, err);
    if (!session->remote) return error_prefix(err, "--osc: ");
    fprintf(stderr, "rainbox: listening for OSC on %s:%d\n", arguments->osc_address,
            remote_port(session->remote));
    return true;
}

int command_run(const Arguments *arguments) {
    Session session = {.arguments = arguments};
    Error err;
    int status = STATUS_OK;
    Player *player = launch_player(arguments, &status);
    if (!player) return status;
    Settings settings = player_settings(player);
    bool exact = arguments->size_given || arguments->replay;
    if ((arguments->record && !output_check(arguments->record, &err)) ||
        !listen_for_osc(&session, &err) ||
        !window_open("rainbox", settings.width, settings.height, exact, &err)) {
        remote_close(session.remote);
        player_destroy(player);
        return report_error(&err, STATUS_FAILED);
    }
    if (gfx_info()->software && !arguments->quality_given && !arguments->replay)
        player_set_quality(player, QUALITY_LOW);
    session.speaker = speaker_create();
    status = play(&session, player);
    panel_destroy(session.panel);
    transport_close(&session.transport);
    speaker_destroy(session.speaker);
    remote_close(session.remote);
    platform_close();
    return status;
}
