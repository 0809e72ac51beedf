// glTF's KHR_draco_mesh_compression, through Draco, whose own interface is C++.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "media/model/gltf/accessor.h"

typedef struct DracoMesh DracoMesh;

DracoMesh *draco_mesh_decode(const uint8_t *bytes, size_t size); // NULL if they are damaged
void draco_mesh_free(DracoMesh *mesh);                           // takes NULL

// What these point at lasts as long as the mesh. They fail if it has no such thing.
bool draco_mesh_indices(DracoMesh *mesh, Accessor *indices);
bool draco_mesh_attribute(DracoMesh *mesh, uint32_t id, Accessor *attribute);

#ifdef __cplusplus
}
#endif
