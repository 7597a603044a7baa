// The calls made in every frame. They build their structs on the C stack, where the binding would allocate and leak.
#include <stddef.h>
#include <stdint.h>

void* gpuLoad(void);

int gpuBegin(uintptr_t commands);
int gpuSubmit(uintptr_t queue, uintptr_t commands, uintptr_t signal, uintptr_t fence);
int gpuWait(uintptr_t device, uintptr_t fence);
int gpuResetFence(uintptr_t device, uintptr_t fence);

typedef struct { int result; uint32_t image; } gpuAcquired;
gpuAcquired gpuAcquire(uintptr_t device, uintptr_t swapchain, uintptr_t fence);
int gpuPresent(uintptr_t queue, uintptr_t swapchain, uint32_t image, uintptr_t wait);

typedef struct { uint32_t stage, access, layout; } gpuUse;
void gpuMemoryBarrier(uintptr_t commands, gpuUse from, gpuUse to);
void gpuImageBarrier(uintptr_t commands, uintptr_t image, uint32_t aspect, gpuUse from, gpuUse to);

typedef struct { int32_t x, y; uint32_t width, height; } gpuRect;
typedef struct { float v[4]; } gpuColour;
void gpuBeginPass(uintptr_t commands, uintptr_t pass, uintptr_t framebuffer, gpuRect area, gpuColour first,
                  float depth);
void gpuViewport(uintptr_t commands, float x, float y, gpuRect area);
void gpuScissor(uintptr_t commands, gpuRect area);
void gpuBindSet(uintptr_t commands, uintptr_t layout, uint32_t slot, uintptr_t set, uint32_t offsets, uint32_t offset);
void gpuBindGeometry(uintptr_t commands, uintptr_t buffer, uint64_t vertices, uint64_t indices, uint32_t indexType);
void gpuBindInstances(uintptr_t commands, uintptr_t buffer, uint64_t offset);

typedef struct { int32_t count, instances, first, firstVertex, firstInstance; } gpuDraw;
void gpuDrawAll(uintptr_t commands, const gpuDraw *draws, size_t count);

typedef struct { float v[24]; } gpuConstants;
void gpuPush(uintptr_t commands, uintptr_t layout, gpuConstants constants);

void gpuCopyBuffer(uintptr_t commands, uintptr_t from, uint64_t fromOffset, uintptr_t to, uint64_t toOffset,
                   uint64_t size);
void gpuCopyImage(uintptr_t commands, uintptr_t from, uintptr_t to, gpuRect area);
void gpuClearImage(uintptr_t commands, uintptr_t image, gpuColour colour);
void gpuUploadImage(uintptr_t commands, uintptr_t buffer, uintptr_t image, gpuRect area, uint32_t level,
                    uint64_t offset);
void gpuDownloadImage(uintptr_t commands, uintptr_t image, uintptr_t buffer, gpuRect area);
uint64_t gpuElapsed(uintptr_t device, uintptr_t queries);
