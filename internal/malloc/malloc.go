// Package malloc lets tests see the C heap, where the libraries would leak.
package malloc

// InUse is the number of bytes that malloc has handed out and not got back. It is zero where the system does not tell.
func InUse() int { return inUse() }
