// Times meshoptimizer and OpenSubdiv on the OBJ files that scorp wrote. Reading them is not timed.
#include <meshoptimizer.h>
#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <cmath>
#include <memory>

#include "harness.h"

using namespace OpenSubdiv;

// printDeviation samples the corners, and the middles of the edges and triangles, against the true torus.
void printDeviation(const Model &m, const std::vector<unsigned> &kept) {
  const float shares[7][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 1}};
  double worst = 0, sum = 0;
  for (size_t first = 0; first < kept.size(); first += 3) {
    for (auto &share : shares) {
      Point<3> p{};
      for (int k = 0; k < 3; k++) p.AddWithWeight(m.points[kept[first + k]], share[k] / (share[0] + share[1] + share[2]));
      double off = std::abs(std::hypot(std::hypot(p.at[0], p.at[2]) - 1.0, p.at[1]) - 0.4);
      worst = std::max(worst, off);
      sum += off;
    }
  }
  std::printf("figure worst %g\nfigure mean %g\n", worst, sum / (7 * kept.size() / 3));
}

void decimate(const Model &m) {
  std::vector<unsigned> all(m.corners.begin(), m.corners.end()), kept;
  timed("decimate", [&] {
    kept.resize(all.size());
    kept.resize(meshopt_simplify(kept.data(), all.data(), all.size(), m.points[0].at, m.points.size(), sizeof(Point<3>),
                                 all.size() / 10, 1, 0, nullptr));
  });
  printDeviation(m, kept);
}

// equators lists the ends of the edges in the plane y = 0, of a mesh of quads.
std::vector<int> equators(const Model &m) {
  std::vector<int> ends;
  for (size_t c = 0; c < m.corners.size(); c++) {
    int from = m.corners[c], to = m.corners[c / 4 * 4 + (c + 1) % 4];
    if (from < to && std::abs(m.points[from].at[1]) + std::abs(m.points[to].at[1]) < 1e-6) {
      ends.insert(ends.end(), {from, to});
    }
  }
  return ends;
}

void subdivide(const Model &m) {
  std::vector<int> creases = equators(m);
  std::vector<float> sharpness(creases.size() / 2, Sdc::Crease::SHARPNESS_INFINITE);
  Far::TopologyDescriptor::FVarChannel channel;
  channel.numValues = m.uvs.size();
  channel.valueIndices = m.cornerUVs.data();
  Far::TopologyDescriptor cage;
  cage.numVertices = m.points.size();
  cage.numFaces = m.sizes.size();
  cage.numVertsPerFace = m.sizes.data();
  cage.vertIndicesPerFace = m.corners.data();
  cage.numCreases = sharpness.size();
  cage.creaseVertexIndexPairs = creases.data();
  cage.creaseWeights = sharpness.data();
  cage.numFVarChannels = 1;
  cage.fvarChannels = &channel;

  timed("creased", [&] {
    using Factory = Far::TopologyRefinerFactory<Far::TopologyDescriptor>;
    std::unique_ptr<Far::TopologyRefiner> refiner(Factory::Create(cage, Factory::Options(Sdc::SCHEME_CATMARK)));
    Far::TopologyRefiner::UniformOptions twice(2);
    twice.fullTopologyInLastLevel = true; // which interpolating UVs needs
    refiner->RefineUniform(twice);
    Far::PrimvarRefiner interpolator(*refiner);
    auto points = m.points;
    auto uvs = m.uvs;
    for (int level = 1; level <= 2; level++) {
      std::vector<Point<3>> finerPoints(refiner->GetLevel(level).GetNumVertices());
      std::vector<Point<2>> finerUVs(refiner->GetLevel(level).GetNumFVarValues());
      interpolator.Interpolate(level, points, finerPoints);
      interpolator.InterpolateFaceVarying(level, uvs, finerUVs);
      points.swap(finerPoints);
      uvs.swap(finerUVs);
    }
  });
}

int main(int, char **arguments) {
  Model m = read(arguments[2]);
  if (std::string(arguments[1]) == "decimate") {
    decimate(m);
  } else {
    subdivide(m);
  }
}
