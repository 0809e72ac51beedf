// What an EXR holds: the finished frame, a named pass's target, or its depth. Samples are averaged
// in floats.
#pragma once

#include "gfx/draw/profile.h"

typedef struct {
    const char *pass; // NULL is the finished frame, in linear light and premultiplied
    bool depth, alpha;

    Image latest, sum;
    int samples;
    bool of_update; // the pass is an update's, so `latest` holds until the next one
} Layer;

// These two go around the updates and the draw of each sample. `picture` is NULL if they failed.
void layer_begin_sample(const Layer *layer);
bool layer_end_sample(Layer *layer, Texture *picture, Error *err);
bool layer_save(Layer *layer, const char *path,
                Error *err); // the mean of the samples since the last
void layer_free(Layer *layer);
