// Looks into a scene, so that two runs of it can be compared.
#pragma once

#include "scene/scene.h"

// Of fx.state. Equal data gives an equal digest in any Lua state.
uint64_t survey_state(Scene *scene);
uint64_t survey_pixels(Texture *texture); // waits for the GPU
uint64_t survey_kept_pixels(const Scene *scene);

// A value that fx.update or fx.draw can reach, and that a save does not carry over.
typedef struct {
    char *name; // "main.lua:4: the local 'count'"
    uint64_t name_hash, value_hash;
    bool is_variable; // a global, or a local of the user's, as against a field
    bool is_texture;
} Finding;

typedef struct {
    Finding *items; // the nearest to fx.update come first
    size_t count, capacity;
} Survey;

// Lists the nearest few thousand. Textures are listed only `with_pixels`.
Survey survey_take(Scene *scene, bool with_pixels);
bool survey_has(const Survey *survey, const Finding *finding); // with the same value
void survey_free(Survey *survey);
