#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Gives null if the data is no mesh.
void* dracoDecode(const void* data, size_t size, uint32_t* faces, uint32_t* points);
void dracoFree(void* mesh);
void dracoIndices(void* mesh, uint32_t* out);
// Gives zero if there is no such attribute.
int dracoWidth(void* mesh, uint32_t id, bool* isWhole);
bool dracoValues(void* mesh, uint32_t id, double* out);

#ifdef __cplusplus
}
#endif
