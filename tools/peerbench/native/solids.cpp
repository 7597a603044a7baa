// Times Manifold on the operands that peerbench has written: solids OPERATION FILE.
#include <manifold/manifold.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

using namespace manifold;

// Manifold must be told how far to look. This is just over the gaps that are asked for.
constexpr double gapReach = 0.03;

template <typename T>
static bool read(std::ifstream& file, std::vector<T>& into, size_t count) {
	into.resize(count);
	return bool(file.read(reinterpret_cast<char*>(into.data()), count * sizeof(T)));
}

int main(int argc, char** argv) {
	if (argc != 3) return 2;
	const std::string operation = argv[1];
	std::ifstream file(argv[2], std::ios::binary);

	// Making the solids is not timed.
	std::vector<Manifold> solids;
	std::vector<vec3> points;
	for (std::vector<uint64_t> counts; read(file, counts, 2);) {
		MeshGL64 mesh;
		read(file, mesh.vertProperties, 3 * counts[0]);
		read(file, mesh.triVerts, 3 * counts[1]);
		if (operation == "hull") {
			for (size_t v = 0; v < counts[0]; v++) points.push_back(mesh.GetVertPos(v));
		} else {
			solids.emplace_back(mesh);
		}
	}

	const OpType type = operation == "union" ? OpType::Add : OpType::Subtract;
	for (int round = 0; round < 3; round++) {
		const auto began = std::chrono::steady_clock::now();
		const std::clock_t cpu = std::clock();
		Manifold result;
		double gap = 0;
		if (operation == "gap") {
			gap = solids[0].MinGap(solids[1], gapReach);
		} else {
			result = operation == "hull" ? Manifold::Hull(points) : Manifold::BatchBoolean(solids, type);
		}
		result.NumTri();  // a result is worked out only when something is asked of it
		const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
		std::printf("figure wall %g\n", wall.count());
		std::printf("figure cpu %g\n", double(std::clock() - cpu) / CLOCKS_PER_SEC);
		std::printf("figure result %.17g\n", operation == "gap" ? gap : result.Volume());
	}
}
