// What a window plays, with the test in the place of the device.
#include "workshop.h"

#include "editor/transport.h"
#include "os/clock.h"

#include <math.h>

// It rises by 1/20 each second, so a sample tells the time in it.
#define RAMP                                                       \
    "local ramp = {} for i = 1, 20000 do ramp[i] = i / 20000 end " \
    "ramp = fx.sound.new{ samples = ramp, rate = 1000 } "
#define BLIP "local blip = fx.sound.new{ samples = { 1 } } "

static const double FRAME_S = 1.0 / 60, LEVEL = 0.5, LATENCY_S = 2000.0 / MIX_RATE;
static const double FADE_STEP = 1.0 / 480; // of a sound at full level, in each sample

static Transport transport;
static Speaker *speaker;
static struct {
    double latest, greatest_step, greatest_fall;
    int blips;
} heard;

static int refuse(const Failure *failure) {
    fail_msg("%s", failure->error.message);
    return 0;
}

static void listen_for(double seconds) {
    for (long i = lround(seconds * MIX_RATE / 100); i > 0; i--) {
        float samples[100][2];
        speaker_pull(speaker, samples[0], 100);
        for (int j = 0; j < 100; j++) {
            double step = samples[j][0] / LEVEL - heard.latest;
            heard.latest = samples[j][0] / LEVEL;
            heard.greatest_step = fmax(heard.greatest_step, fabs(step));
            heard.greatest_fall = fmax(heard.greatest_fall, -step);
            heard.blips += step > 0.5;
        }
    }
}

static void play(int frames, double frame_s) {
    for (int i = 0; i < frames; i++) {
        listen_for(frame_s);
        transport_update(&transport, frame_s);
        while (player_seeking(transport.player, NULL, NULL)) transport_update(&transport, 0);
    }
}

static void start(const char *load, const char *update) {
    save_scene(load, update, "");
    speaker = speaker_create_unplugged();
    assert_true(transport_open(
        &transport,
        &(TransportDesc){.player = create_player(true), .report = refuse, .speaker = speaker}));
    memset(&heard, 0, sizeof heard);
    transport_update(&transport, 0);
}

static int finish(void **state) {
    transport_close(&transport);
    speaker_destroy(speaker);
    return workshop_leave(state);
}

static void save_again(const char *load, const char *update) {
    int64_t generation = player_generation(transport.player);
    save_scene(load, update, "local edited");
    while (generation == player_generation(transport.player)) {
        clock_sleep(0.005);
        transport_update(&transport, 0);
    }
}

static double scene_s(void) { return (double)player_tick(transport.player) / TICKS_PER_SECOND; }

static void assert_in_step(double started_s) {
    assert_float_equal(20 * heard.latest, scene_s() - started_s - LATENCY_S, 0.045);
}

static void it_starts_gently_and_mutes_without_a_click(void **state) {
    (void)state;
    start(BLIP "blip:play{ loop = true }", "");
    play(15, FRAME_S);
    assert_float_equal(heard.latest, 0.25, 0.01);
    play(60, FRAME_S);
    assert_float_equal(heard.latest, 1, 1e-6);
    assert_true(speaker_toggle_mute(speaker));
    play(3, FRAME_S);
    assert_true(heard.latest == 0);
    assert_false(speaker_toggle_mute(speaker));
    play(3, FRAME_S);
    assert_float_equal(heard.latest, 1, 1e-6);
    assert_true(heard.greatest_step < 0.05);
}

static void a_slow_save_leaves_no_trace_in_the_sound(void **state) {
    (void)state;
    const char *load = RAMP "ramp:play{ gain = 0.5 }";
    const char *update = "if fx.tick == 1 then ramp:play{ gain = 0.5 } end";
    start(load, update);
    play(90, FRAME_S);
    heard.greatest_step = heard.greatest_fall = 0;
    listen_for(0.6);
    save_again(load, update);
    play(30, FRAME_S);
    assert_float_equal(scene_s(), 2.6, 0.05);
    assert_in_step(0);
    assert_true(heard.greatest_step < 1e-5);
}

static void a_save_that_changes_the_music_fades_over_at_the_same_place(void **state) {
    (void)state;
    start(RAMP "ramp:play{ gain = 0.25 }", "");
    play(120, FRAME_S);
    save_again(RAMP "ramp:play()", "");
    play(5, FRAME_S);
    assert_in_step(0);
    assert_true(heard.greatest_step < 0.1 * FADE_STEP);
}

static void a_voice_that_was_stopped_stays_stopped_after_a_save(void **state) {
    (void)state;
    const char *load = RAMP "local voice = ramp:play()";
    start(load, "if fx.tick == 70 then fx.sound.stop(voice) end");
    play(80, FRAME_S);
    save_again(load, "");
    play(10, FRAME_S);
    assert_true(heard.latest == 0 && heard.greatest_step < 0.1 * FADE_STEP);
}

static void trial_ticks_and_replays_sound_nothing_twice(void **state) {
    (void)state;
    const char *update = "if fx.tick == 71 or fx.tick == 100 then blip:play() end";
    start(BLIP, update);
    play(70, FRAME_S);
    transport_pause(&transport, true);
    save_again(BLIP, update); // tries tick 71
    play(10, FRAME_S);
    assert_int_equal(heard.blips, 0);
    transport_pause(&transport, false);
    play(20, FRAME_S);
    assert_int_equal(heard.blips, 1);
    transport_set_replay_on_save(&transport, true);
    save_again(BLIP " ", update);
    play(40, FRAME_S);
    assert_int_equal(heard.blips, 2);
    transport_seek(&transport, 110);
    play(20, FRAME_S);
    assert_int_equal(heard.blips, 2);
}

static void a_seek_or_a_pause_resumes_in_the_middle(void **state) {
    (void)state;
    start(RAMP, "if fx.tick == 30 then ramp:play() end");
    play(70, FRAME_S);
    const int64_t ticks[] = {600, 200, 400};
    for (size_t i = 0; i < 3; i++) {
        transport_seek(&transport, ticks[i]);
        play(6, FRAME_S);
        assert_in_step(0.5);
    }
    assert_true(player_seek_counts(transport.player).jumps > 0);
    transport_pause(&transport, true);
    play(30, FRAME_S);
    assert_true(heard.latest == 0);
    transport_pause(&transport, false);
    play(6, FRAME_S);
    assert_in_step(0.5);
    assert_true(heard.greatest_step < FADE_STEP);
}

static void slow_frames_keep_music_in_step_and_lose_no_event(void **state) {
    (void)state;
    start(RAMP "ramp:play()", "");
    play(12, 0.4);
    assert_float_equal(scene_s(), 4.8, 0.05);
    assert_in_step(0);
    assert_true(heard.greatest_fall < 1e-5);
    save_again(BLIP RAMP "ramp:play()",
               "if fx.tick % 10 == 5 and s.n < 12 then s.n = s.n + 1 blip:play() end");
    play(8, 0.4);
    assert_int_equal(heard.blips, 12);
}

static void slow_motion_slows_the_sound(void **state) {
    (void)state;
    start(RAMP "ramp:play()", "");
    play(60, FRAME_S);
    transport_cycle_speed(&transport, false);
    play(120, FRAME_S);
    assert_float_equal(scene_s(), 2, 0.05);
    assert_in_step(0);
}

// The mix alone, since a real scene would have to be slow on the clock.
static void sound_goes_back_to_a_scene_that_cannot_keep_up(void **state) {
    (void)state;
    start(RAMP "ramp:play()", "");
    const Voices *voices = &scene_context(player_scene(transport.player))->voices;
    for (int frame = 0; frame < 40; frame++) {
        listen_for(0.1);
        speaker_pace(speaker, voices, &(LiveFrame){0.05 * frame, 1, 0.1, 0.1});
        assert_true(20 * heard.latest < 0.05 * frame + 0.45);
    }
    assert_true(20 * heard.latest > 1.8);
}

#define SPEAKER_TEST(name) cmocka_unit_test_setup_teardown(name, workshop_enter, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        SPEAKER_TEST(it_starts_gently_and_mutes_without_a_click),
        SPEAKER_TEST(a_slow_save_leaves_no_trace_in_the_sound),
        SPEAKER_TEST(a_save_that_changes_the_music_fades_over_at_the_same_place),
        SPEAKER_TEST(a_voice_that_was_stopped_stays_stopped_after_a_save),
        SPEAKER_TEST(trial_ticks_and_replays_sound_nothing_twice),
        SPEAKER_TEST(a_seek_or_a_pause_resumes_in_the_middle),
        SPEAKER_TEST(slow_frames_keep_music_in_step_and_lose_no_event),
        SPEAKER_TEST(slow_motion_slows_the_sound),
        SPEAKER_TEST(sound_goes_back_to_a_scene_that_cannot_keep_up),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
