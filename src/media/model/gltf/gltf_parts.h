// The steps of the glTF reader, in the order that it takes them.
#pragma once

#include "media/model/gltf/gltf_json.h"

// The file's materials, and after them a plain one.
void gltf_read_materials(Gltf *gltf);
// The rig's nodes and skins; and the parts, cameras and lamps of the scene.
void gltf_read_scene(Entry root);
void gltf_read_clips(Gltf *gltf);

// For gltf_read_scene. Returns false if the primitive draws nothing, or on failure.
bool gltf_read_primitive(Entry primitive, size_t target_count, ModelShape *shape, size_t *material);
