package malloc

// #include <malloc.h>
// #ifdef __GLIBC__
// static size_t inUse(void) { struct mallinfo2 m = mallinfo2(); return m.uordblks + m.hblkhd; }
// static void trim(void) { malloc_trim(0); }
// #else
// static size_t inUse(void) { return 0; }
// static void trim(void) {}
// #endif
import "C"

func inUse() int { return int(C.inUse()) }
func trim()      { C.trim() }
