#include "media/model/fbx/fbx_clips.h"

#include "base/memory.h"
#include "media/model/reading.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Keys this close were sampled by the exporter. Between them, Euler angles may swing the long way.
static const double FRAME_S = 1 / 19.5;
static const double TOLERANCE = 1e-4; // of a value's size, or of a quaternion
enum { MOST_HALVINGS = 10 };

typedef struct {
    const FbxFile *file;
    Model *model;
    ModelClip *clip;
    size_t channel_capacity;
    const FbxObject *layer;
    double start, stop;
    double *times; // of the keys of the curves that bear on one channel
    size_t time_count, time_capacity;
} Take;

// One channel, as it is being sampled.
typedef struct {
    const Take *take;
    const FbxPlaced *placed;
    ModelChannel channel;
    size_t time_capacity, value_capacity;
    float *scratch; // two values
} Track;

// Returns whether any curve drives it.
static bool drive(const Take *take, const FbxObject *object, const char *property,
                  FbxDriven *driven) {
    static const char *const axes[] = {"d|X", "d|Y", "d|Z"};
    memset((void *)driven->curves, 0, sizeof driven->curves);
    for (size_t i = 0; object && i < object->link_count; i++) {
        const FbxObject *curves = object->links[i].part;
        if (curves->layer != take->layer || !fbx_text_is(object->links[i].property, property))
            continue;
        for (const FbxLink *link = curves->links; link < curves->links + curves->link_count;
             link++) {
            int axis = 2; // a property of one number has a name of its own
            while (axis > 0 && !fbx_text_is(link->property, axes[axis])) axis--;
            const FbxCurve *curve = fbx_curve(take->file, link->part);
            if (curve->count) driven->curves[axis] = curve;
        }
    }
    return driven->curves[0] || driven->curves[1] || driven->curves[2];
}

static void add_time(Take *take, double seconds) {
    if (!(seconds >= take->start && seconds <= take->stop)) return;
    take->times = memory_grow(take->times, take->time_count, &take->time_capacity, sizeof(double));
    take->times[take->time_count++] = seconds;
}

static void add_times(Take *take, const FbxDriven *driven) {
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = 0; driven->curves[axis] && i < driven->curves[axis]->count; i++)
            add_time(take, driven->curves[axis]->keys[i].seconds);
}

static int compare_times(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void sample(const Track *track, const FbxMoment *moment, float *out) {
    const ModelChannel *channel = &track->channel;
    if (channel->kind == CHANNEL_WEIGHTS) {
        for (size_t i = 0; i < channel->width; i++)
            out[i] = fbx_target_weight(&track->placed->targets[i], moment);
        return;
    }
    NodePose outer, inner;
    fbx_node_at(track->placed->node, moment, &outer, &inner);
    const NodePose *pose = channel->node == track->placed->node->inner ? &inner : &outer;
    const float *values[] = {pose->translation, pose->rotation, pose->scale};
    memcpy(out, values[channel->kind], channel->width * sizeof *out);
}

static bool is_near(const Track *track, const float *a, const float *b, double tolerance) {
    double size = 0, apart = 0, opposed = 0;
    for (size_t i = 0; i < track->channel.width; i++) {
        size = fmax(size, fmaxf(fabsf(a[i]), fabsf(b[i])));
        apart = fmax(apart, fabsf(a[i] - b[i]));
        opposed = fmax(opposed, fabsf(a[i] + b[i]));
    }
    if (track->channel.kind == CHANNEL_ROTATION) apart = fmin(apart, opposed);
    return !(apart > tolerance * size);
}

static float *key_value(const Track *track, size_t key) {
    return track->channel.values + key * track->channel.width;
}

static void add_key(Track *track, FbxMoment moment) {
    ModelChannel *channel = &track->channel;
    size_t key = channel->key_count++;
    channel->times = memory_grow(channel->times, key, &track->time_capacity, sizeof(float));
    channel->values =
        memory_grow(channel->values, key, &track->value_capacity, channel->width * sizeof(float));
    channel->times[key] = (float)(moment.seconds - track->take->start);
    sample(track, &moment, key_value(track, key));
}

// Whether the last two keys give what lies between them. The middle alone would miss an S.
static bool follows_curves(const Track *track, double from, double to) {
    static const double shares[] = {0.21, 0.47, 0.79};
    float *wanted = track->scratch, *given = wanted + track->channel.width;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        FbxMoment moment = {from + shares[i] * (to - from), false};
        sample(track, &moment, wanted);
        pose_sample_channel(&track->channel, (float)(moment.seconds - track->take->start), given);
        if (!is_near(track, wanted, given, TOLERANCE)) return false;
    }
    return true;
}

// Adds keys after the one at `from`, up to `to`.
static void add_span(Track *track, double from, double to, int halvings) {
    add_key(track, (FbxMoment){to, true});
    if (!halvings || follows_curves(track, from, to)) return;
    track->channel.key_count--;
    add_span(track, from, (from + to) / 2, halvings - 1);
    add_span(track, (from + to) / 2, to, halvings - 1);
}

static bool stays_at_rest(const Track *track) {
    sample(track, NULL, track->scratch);
    for (size_t key = 0; key < track->channel.key_count; key++)
        if (!is_near(track, track->scratch, key_value(track, key), 1e-7)) return false;
    return true;
}

static void add_channel(Take *take, const FbxPlaced *placed, int node, ChannelKind kind) {
    const size_t widths[] = {3, 4, 3, take->model->rig.nodes[node].weight_count};
    Track track = {take,
                   placed,
                   {.node = node, .kind = kind, .width = widths[kind]},
                   .scratch = memory_zeroed(2 * widths[kind], sizeof(float))};
    add_key(&track, (FbxMoment){take->start, false});
    for (size_t i = 1; i < take->time_count; i++) {
        double from = take->times[i - 1], to = take->times[i];
        if (to == from) continue;
        add_span(&track, from, to, to - from > FRAME_S ? MOST_HALVINGS : 0);
        add_key(&track, (FbxMoment){to, false}); // kept only if there is a step here
        size_t last = track.channel.key_count - 1;
        if (is_near(&track, key_value(&track, last - 1), key_value(&track, last), 0))
            track.channel.key_count--;
    }
    ModelClip *clip = take->clip;
    if (stays_at_rest(&track)) {
        free(track.channel.times);
        free(track.channel.values);
    } else {
        clip->channels = memory_grow(clip->channels, clip->channel_count, &take->channel_capacity,
                                     sizeof *clip->channels);
        clip->channels[clip->channel_count++] = track.channel;
    }
    free(track.scratch);
}

static void settle_times(Take *take) {
    add_time(take, take->start);
    add_time(take, take->stop);
    qsort(take->times, take->time_count, sizeof(double), compare_times);
}

// Its ancestors have their curves already.
static void add_movement(Take *take, const FbxPlaced *placed) {
    FbxNode *node = placed->node;
    drive(take, node->object, "Lcl Translation", &node->translation);
    drive(take, node->object, "Lcl Rotation", &node->rotation);
    drive(take, node->object, "Lcl Scaling", &node->scale);
    take->time_count = 0;
    add_times(take, &node->translation);
    add_times(take, &node->rotation);
    add_times(take, &node->scale);
    for (const FbxNode *above = node; above->inheritance != INHERIT_ALL; above = above->parent)
        add_times(take, &above->parent->scale);
    settle_times(take);
    add_channel(take, placed, node->outer, CHANNEL_TRANSLATION);
    add_channel(take, placed, node->inner, CHANNEL_ROTATION);
    add_channel(take, placed, node->inner, CHANNEL_SCALE);
    if (node->outer != node->inner) add_channel(take, placed, node->outer, CHANNEL_SCALE);
}

static void add_morphing(Take *take, const FbxPlaced *placed) {
    bool driven = false;
    take->time_count = 0;
    for (size_t i = 0; i < take->model->rig.nodes[placed->mesh_node].weight_count; i++) {
        FbxTarget *target = &placed->targets[i];
        driven |= drive(take, target->channel, "DeformPercent", &target->percent);
        add_times(take, &target->percent);
    }
    settle_times(take);
    if (driven) add_channel(take, placed, placed->mesh_node, CHANNEL_WEIGHTS);
}

// The span of the layer's keys. Returns false if it has none.
static bool measure_layer(const Take *take, const FbxObject *layer, double span[2]) {
    span[0] = INFINITY, span[1] = -INFINITY;
    const FbxObject *curves;
    for (size_t at = 0; (curves = fbx_next_part(layer, "AnimationCurveNode", &at));) {
        for (size_t i = 0; i < curves->link_count; i++) {
            const FbxCurve *curve = fbx_curve(take->file, curves->links[i].part);
            if (!curve->count) continue;
            span[0] = fmin(span[0], curve->keys[0].seconds);
            span[1] = fmax(span[1], curve->keys[curve->count - 1].seconds);
        }
    }
    return span[0] <= span[1];
}

// Takes the first layer that has keys, and the times that the stack gives or else those of the
// keys.
static bool choose_layer(Take *take, const FbxObject *stack, const char *name) {
    const FbxObject *layer;
    double span[2];
    for (size_t at = 0; (layer = fbx_next_part(stack, "AnimationLayer", &at));) {
        if (!measure_layer(take, layer, span)) continue;
        if (take->layer) {
            reading_warn(take->model,
                         "the clip '%s' plays only its first layer; bake it when exporting", name);
            break;
        }
        take->layer = layer;
        take->start = span[0], take->stop = span[1];
    }
    double start = 0, stop = 0;
    fbx_property(stack, "LocalStart", 1, &start);
    fbx_property(stack, "LocalStop", 1, &stop);
    if (stop > start && isfinite(stop - start)) {
        take->start = start / take->file->ticks_per_second;
        take->stop = stop / take->file->ticks_per_second;
    }
    return take->layer != NULL;
}

static bool changes(const FbxFile *file, const FbxObject *curves) {
    for (size_t i = 0; i < curves->link_count; i++) {
        const FbxCurve *curve = fbx_curve(file, curves->links[i].part);
        for (size_t key = 1; key < curve->count; key++)
            if (curve->keys[key].value != curve->keys[0].value) return true;
    }
    return false;
}

static void warn_of_the_rest(const FbxFile *file, const FbxObject *object, Model *model) {
    if (fbx_child(object->record, "Pre-Extrapolation") ||
        fbx_child(object->record, "Post-Extrapolation"))
        reading_warn(model, "curves hold their ends, and do not repeat; bake them when exporting");
    if (fbx_is(object, "Geometry")) return; // it repeats the curves of its blend shapes
    for (const FbxLink *link = object->links; link < object->links + object->link_count; link++) {
        FbxText name = link->property;
        bool played = fbx_text_is(name, "DeformPercent") ||
                      (name.size > 4 && memcmp(name.bytes, "Lcl ", 4) == 0);
        if (link->part->layer && name.size && !played && changes(file, link->part))
            reading_warn(model, "the animation of '%.*s' is left out", (int)name.size, name.bytes);
    }
}

static int compare_places(const void *a, const void *b) {
    const char *x = (*(const FbxObject *const *)a)->record->name.bytes;
    const char *y = (*(const FbxObject *const *)b)->record->name.bytes;
    return (x > y) - (x < y);
}

void fbx_take_clips(const FbxFile *file, FbxPlaced *nodes, size_t count, Model *model) {
    const FbxObject **stacks =
        (const FbxObject **)memory_zeroed(file->object_count + 1, sizeof *stacks);
    size_t stack_count = 0;
    for (size_t i = 0; i < file->object_count; i++) {
        if (fbx_is(&file->objects[i], "AnimationStack")) stacks[stack_count++] = &file->objects[i];
        warn_of_the_rest(file, &file->objects[i], model);
    }
    qsort((void *)stacks, stack_count, sizeof *stacks, compare_places); // as the file has them
    ModelRig *rig = &model->rig;
    rig->clips = memory_zeroed(stack_count + 1, sizeof *rig->clips);
    for (size_t i = 0; i < stack_count; i++) {
        Take take = {.file = file, .model = model, .clip = &rig->clips[rig->clip_count]};
        char name[2 * MODEL_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)stacks[i]->name.size, stacks[i]->name.bytes);
        if (!choose_layer(&take, stacks[i], name)) continue;
        reading_set_name(take.clip->name, name);
        take.clip->duration = (float)(take.stop - take.start);
        for (size_t node = 0; node < count; node++) {
            add_movement(&take, &nodes[node]);
            add_morphing(&take, &nodes[node]);
        }
        rig->clip_count++;
        free(take.times);
    }
    free((void *)stacks);
}
