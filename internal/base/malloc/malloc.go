// Package malloc looks after the C heap, which the libraries and the driver use.
package malloc

// InUse is the number of bytes that malloc has handed out and not got back. It is zero where the system does not tell.
func InUse() int { return inUse() }

// Trim gives the system back the pages that are free. glibc would keep them, in an arena for each of a driver's
// threads.
func Trim() { trim() }
