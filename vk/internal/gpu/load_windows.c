#include "shim.h"

#include <windows.h>

void* gpuLoad(void) {
    HMODULE library = LoadLibraryA("vulkan-1.dll");
    return library ? (void*)GetProcAddress(library, "vkGetInstanceProcAddr") : NULL;
}
