// Package malloc lets tests see the C heap, where the libraries would leak.
package malloc

// #include <malloc.h>
// static size_t inUse(void) { struct mallinfo2 m = mallinfo2(); return m.uordblks + m.hblkhd; }
import "C"

// InUse is the number of bytes that malloc has handed out and not got back.
func InUse() int { return int(C.inUse()) }
