// What moves in a model: its tree of nodes, its skins and its clips. All in glTF's terms, whatever
// the file's format. Matrices are lists of columns, and quaternions are (x, y, z, w).
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MODEL_NAME_SIZE = 128, MODEL_NONE = -1 };

typedef struct {
    char name[MODEL_NAME_SIZE];
    int parent;         // an earlier node, or MODEL_NONE
    float matrix[4][4]; // at rest, from its own space to its parent's; it may hold a shear
    float translation[3], rotation[4], scale[3]; // the same, in the terms that clips change
    size_t first_weight, weight_count;           // its morph weights, among the rig's
    bool moves;                                  // some clip moves it, or a node above it
} ModelNode;

// A vertex is placed by the weighted sum of (a joint's matrix in the model) * (its inverse bind).
typedef struct {
    int *joints; // nodes
    float (*inverse_binds)[4][4];
    size_t joint_count; // at least one
} ModelSkin;

typedef enum { CHANNEL_TRANSLATION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNEL_WEIGHTS } ChannelKind;
typedef enum { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } KeyKind;

typedef struct {
    int node;
    ChannelKind kind;
    KeyKind keys;
    size_t key_count; // at least one
    size_t width;     // numbers in a value: 3, 4, or the node's weight_count
    float *times;     // seconds; they never fall, but two may be equal
    float *values;    // a value for each key; if cubic, three: in-tangent, value, out-tangent
} ModelChannel;

typedef struct {
    char name[MODEL_NAME_SIZE]; // may be empty
    float duration;             // seconds, from 0 to the last key; may be 0
    ModelChannel *channels;
    size_t channel_count;
} ModelClip;

// Every index has been checked, and every number is finite.
typedef struct {
    ModelNode *nodes;
    ModelSkin *skins;
    ModelClip *clips;
    float *weights; // at rest
    size_t node_count, skin_count, clip_count, weight_count;
} ModelRig;

void rig_free(ModelRig *rig);
void rig_free_clip(ModelClip *clip);

// Each sets both of the node's forms.
void rig_set_matrix(ModelNode *node, const float matrix[4][4]);
void rig_set_parts(ModelNode *node, const float translation[3], const float rotation[4],
                   const float scale[3]);

void rig_multiply(const float a[4][4], const float b[4][4], float product[4][4]); // may overlap
// Every node's matrix at rest, in the model's space. The caller frees them. NULL without memory.
float (*rig_rest_matrices(const ModelRig *rig))[4][4];
