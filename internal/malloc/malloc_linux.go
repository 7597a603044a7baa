package malloc

// #include <malloc.h>
// static size_t inUse(void) { struct mallinfo2 m = mallinfo2(); return m.uordblks + m.hblkhd; }
import "C"

func inUse() int { return int(C.inUse()) }
