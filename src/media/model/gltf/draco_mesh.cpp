#include "media/model/gltf/draco_mesh.h"

#include <draco/compression/decode.h>

#include <cstring>
#include <exception>
#include <list>
#include <vector>

struct DracoMesh {
    std::unique_ptr<draco::Mesh> mesh;
    std::list<std::vector<uint8_t>> copies;
};

DracoMesh *draco_mesh_decode(const uint8_t *bytes, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return decoded.ok() ? new DracoMesh{std::move(decoded).value(), {}} : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void draco_mesh_free(DracoMesh *mesh) { delete mesh; }

bool draco_mesh_indices(DracoMesh *mesh, Accessor *indices) {
    static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t), "faces are plain indices");
    size_t faces = mesh->mesh->num_faces();
    if (!faces) return false;
    const void *first = &mesh->mesh->face(draco::FaceIndex(0));
    *indices = {static_cast<const uint8_t *>(first), 3 * faces, 4, 1, COMPONENT_U32, false};
    return true;
}

bool draco_mesh_attribute(DracoMesh *mesh, uint32_t id, Accessor *attribute) try {
    const draco::PointAttribute *found = mesh->mesh->GetAttributeByUniqueId(id);
    if (!found) return false;
    draco::DataType type = found->data_type();
    Component component = COMPONENT_F32;
    if (type >= draco::DT_INT8 && type <= draco::DT_UINT32) // the same six, in the same order
        component = Component(COMPONENT_I8 + (type - draco::DT_INT8));
    else if (type != draco::DT_FLOAT32)
        return false;
    size_t width = found->num_components(), size = width * component_size(component);
    uint32_t count = mesh->mesh->num_points();
    mesh->copies.emplace_back(count * size + 1);
    uint8_t *copy = mesh->copies.back().data();
    for (uint32_t i = 0; i < count; i++) {
        draco::AttributeValueIndex value = found->mapped_index(draco::PointIndex(i));
        if (value.value() >= found->size()) return false;
        std::memcpy(copy + i * size, found->GetAddress(value), size);
    }
    *attribute = {copy, count, size, width, component, false};
    return true;
} catch (const std::exception &) {
    return false;
}
