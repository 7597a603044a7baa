//go:build !linux || !cgo

package malloc

func inUse() int { return 0 }
func trim()      {}
