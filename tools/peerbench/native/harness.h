// Reads the OBJ files that scorp wrote, and times work on them.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

// Point has the methods that OpenSubdiv interpolates with.
template <int N> struct Point {
  float at[N];
  void Clear() { std::fill(at, at + N, 0.0f); }
  void AddWithWeight(const Point &other, float weight) {
    for (int k = 0; k < N; k++) at[k] += weight * other.at[k];
  }
};

struct Model {
  std::vector<Point<3>> points;
  std::vector<Point<2>> uvs;
  std::vector<int> sizes, corners, cornerUVs;
};

Model read(const char *path) {
  Model m;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    if (word == "v") {
      for (float &x : m.points.emplace_back().at) words >> x;
    } else if (word == "vt") {
      for (float &x : m.uvs.emplace_back().at) words >> x;
    } else if (word == "f") {
      m.sizes.push_back(0);
      while (words >> word) {
        int vertex = 0, uv = 0;
        std::sscanf(word.c_str(), "%d/%d", &vertex, &uv);
        m.corners.push_back(vertex - 1);
        m.cornerUVs.push_back(uv - 1);
        m.sizes.back()++;
      }
    }
  }
  return m;
}

template <class Work> void timed(const char *name, Work work) {
  for (int run = 0; run < 3; run++) {
    auto began = std::chrono::steady_clock::now();
    std::clock_t used = std::clock();
    work();
    std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
    std::printf("figure %s %g\n", name, wall.count());
    std::printf("figure %s-cpu %g\n", name, double(std::clock() - used) / CLOCKS_PER_SEC);
  }
}
