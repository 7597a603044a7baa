#include "shim.h"

#include <draco/compression/decode.h>

#include <exception>

static draco::Mesh& meshOf(void* mesh) { return *static_cast<draco::Mesh*>(mesh); }

static draco::PointAttribute* attributeOf(void* mesh, uint32_t id) {
	const int place = meshOf(mesh).GetAttributeIdByUniqueId(id);
	return place < 0 ? nullptr : meshOf(mesh).attribute(place);
}

void* dracoDecode(const void* data, size_t size, uint32_t* faces, uint32_t* points) {
	try {
		draco::DecoderBuffer buffer;
		buffer.Init(static_cast<const char*>(data), size);
		auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
		if (!decoded.ok()) return nullptr;
		*faces = decoded.value()->num_faces();
		*points = decoded.value()->num_points();
		return std::move(decoded).value().release();
	} catch (const std::exception&) {
		return nullptr;
	}
}

void dracoFree(void* mesh) { delete &meshOf(mesh); }

void dracoIndices(void* mesh, uint32_t* out) {
	for (draco::FaceIndex f(0); f < meshOf(mesh).num_faces(); ++f) {
		for (const draco::PointIndex point : meshOf(mesh).face(f)) *out++ = point.value();
	}
}

int dracoWidth(void* mesh, uint32_t id, bool* isWhole) {
	const draco::PointAttribute* attribute = attributeOf(mesh, id);
	if (!attribute) return 0;
	*isWhole = draco::IsDataTypeIntegral(attribute->data_type());
	return attribute->num_components();
}

bool dracoValues(void* mesh, uint32_t id, double* out) {
	draco::PointAttribute* attribute = attributeOf(mesh, id);
	attribute->set_normalized(false);  // the accessor says whether it is
	const uint32_t points = meshOf(mesh).num_points();
	if (!attribute->is_mapping_identity() && attribute->indices_map_size() < points) return false;
	for (draco::PointIndex point(0); point < points; ++point) {
		const draco::AttributeValueIndex at = attribute->mapped_index(point);
		if (at.value() >= attribute->size() || !attribute->ConvertValue<double>(at, out)) return false;
		out += attribute->num_components();
	}
	return true;
}
