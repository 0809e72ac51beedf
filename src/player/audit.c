#include "player/audit.h"

#include "player/history.h"
#include "scene/survey.h"

enum { MOST_NAMES = 3 };

typedef struct {
    bool ran, draw_changed_state;
    uint64_t state, kept, picture;
    Survey survey;
} Outcome;

// The first two are for naming the cause, once a difference has shown after the tick or the frame.
typedef enum { LOOK_AFTER_TICK, LOOK_AFTER_FRAME, LOOK_QUICKLY } Look;

static Outcome try_from(const Moment *moment, Playhead *head, Texture *screen, Look look) {
    Outcome outcome = {0};
    Failure unused;
    moment_return(moment, head);
    scene_set_quiet(head->scene, true);
    if (head->broken) return outcome;
    bool ticked = playhead_tick(head, &unused);
    if (!ticked || look == LOOK_AFTER_TICK) {
        outcome.survey = survey_take(head->scene, true);
        return outcome;
    }
    outcome.state = survey_state(head->scene);
    Frame frame = {
        .screen = screen, .time = (double)head->tick / TICKS_PER_SECOND, .orbit = head->orbit};
    outcome.ran = scene_draw(head->scene, &frame, &unused);
    outcome.draw_changed_state = survey_state(head->scene) != outcome.state;
    outcome.kept = survey_kept_pixels(head->scene);
    outcome.picture = survey_pixels(screen);
    outcome.survey = survey_take(head->scene, look == LOOK_AFTER_FRAME);
    return outcome;
}

static const char *visible_difference(const Outcome *a, const Outcome *b) {
    if (a->ran != b->ran) return "whether the next tick fails";
    if (a->state != b->state) return "fx.state";
    if (a->kept != b->kept) return "a kept texture";
    return a->picture != b->picture ? "the image" : NULL;
}

// A variable that has just changed, to a value that depends on its past, is state even if nothing
// shows it yet.
static const Finding *find_counter(const Survey *before, const Survey *whole, const Survey *bare) {
    for (size_t i = 0; i < whole->count; i++) {
        const Finding *found = &whole->items[i];
        if (found->is_variable && !survey_has(bare, found) && !survey_has(before, found))
            return found;
    }
    return NULL;
}

static void describe(const Survey *whole, const Survey *bare, const char *effect, Error *finding) {
    Buffer text = {0};
    int count = 0;
    bool texture = false, value = false;
    for (size_t i = 0; i < whole->count && count < MOST_NAMES; i++) {
        const Finding *found = &whole->items[i];
        // A texture that comes after a value has most likely just been drawn with it.
        if ((value && found->is_texture) || survey_has(bare, found)) continue;
        buffer_format(&text, "%s%s", count++ ? ", and " : "", found->name);
        *(found->is_texture ? &texture : &value) = true;
    }
    const char *mend =
        texture && !value ? "Make the texture with keep = \"name\", and draw into it in fx.update"
        : texture         ? "Move values into fx.state, and make textures with keep = \"name\""
                          : "Move it into fx.state, and change it only in fx.update";
    error_set(finding, "%s %s state that a save would lose, and %s depends on it. %s",
              count ? buffer_text(&text) : "something outside fx.state",
              count > 1 ? "hold" : "holds", effect, mend);
    buffer_free(&text);
}

static bool compare(const Moment *whole, const Moment *bare, Playhead *head, Texture *screen,
                    Error *finding) {
    Survey before = survey_take(head->scene, false);
    Outcome a = try_from(whole, head, screen, LOOK_QUICKLY), b = {0};
    if (a.ran) b = try_from(bare, head, screen, LOOK_QUICKLY);
    const char *effect = a.ran ? visible_difference(&a, &b) : NULL;
    const Finding *counter = a.ran ? find_counter(&before, &a.survey, &b.survey) : NULL;
    bool found = a.ran && (a.draw_changed_state || effect || counter);
    if (found && a.draw_changed_state) {
        error_set(finding, "fx.draw changes fx.state, and a replay does not draw. Change it in "
                           "fx.update");
    } else if (effect) {
        Look look = a.state == b.state && a.kept == b.kept ? LOOK_AFTER_FRAME : LOOK_AFTER_TICK;
        Outcome c = try_from(whole, head, screen, look), d = try_from(bare, head, screen, look);
        describe(&c.survey, &d.survey, effect, finding);
        survey_free(&c.survey);
        survey_free(&d.survey);
    } else if (counter) {
        error_set(finding,
                  "%s holds state that a save would lose. Move it into fx.state, and change it "
                  "only in fx.update",
                  counter->name);
    }
    survey_free(&before);
    survey_free(&a.survey);
    survey_free(&b.survey);
    return found;
}

bool audit_finds_hidden_state(Playhead *head, Error *finding) {
    Moment whole = {0}, bare = {0};
    Error unused;
    Texture *screen = scene_create_screen(head->settings.width, head->settings.height, &unused);
    bool found = false;
    if (screen && moment_take(&whole, head, CHECKPOINT_WHOLE) &&
        moment_take(&bare, head, CHECKPOINT_STATE)) {
        found = compare(&whole, &bare, head, screen, finding);
        moment_return(&whole, head);
    }
    moment_free(&whole);
    moment_free(&bare);
    texture_release(screen);
    return found;
}
