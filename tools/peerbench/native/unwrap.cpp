// Times xatlas, with its usual options, on an OBJ file. Reading that is not timed.
#include <xatlas.h>

#include "harness.h"

int main(int, char **argv) {
  Model m = read(argv[1]);
  std::vector<uint32_t> triangles;
  const int *corners = m.corners.data();
  for (int size : m.sizes) {
    for (int k = 2; k < size; k++) {
      for (int corner : {0, k - 1, k}) triangles.push_back(corners[corner]);
    }
    corners += size;
  }
  timed("unwrap", [&] {
    xatlas::MeshDecl mesh;
    mesh.vertexPositionData = m.points.data();
    mesh.vertexPositionStride = sizeof(m.points[0]);
    mesh.vertexCount = m.points.size();
    mesh.indexData = triangles.data();
    mesh.indexFormat = xatlas::IndexFormat::UInt32;
    mesh.indexCount = triangles.size();
    xatlas::Atlas *atlas = xatlas::Create();
    xatlas::AddMesh(atlas, mesh);
    xatlas::Generate(atlas);
    std::printf("figure islands %u\n", atlas->chartCount);
    xatlas::Destroy(atlas);
  });
}
