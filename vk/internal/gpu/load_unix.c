//go:build unix

#include "shim.h"

#include <dlfcn.h>

// The binding's own loader opens libvulkan.so, which only the development package has.
static const char* const libraries[] = {
#ifdef __APPLE__
    "libvulkan.1.dylib", "libMoltenVK.dylib",
#else
    "libvulkan.so.1",
#endif
};

void* gpuLoad(void) {
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        void* library = dlopen(libraries[i], RTLD_NOW | RTLD_LOCAL);
        if (library) {
            return dlsym(library, "vkGetInstanceProcAddr");
        }
    }
    return NULL;
}
