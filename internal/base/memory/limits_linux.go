package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// roomUnderProcessLimits is what ulimit -v and ulimit -d leave, in bytes.
func roomUnderProcessLimits() float64 {
	var mapped, data, other float64 // in pages
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(text), &mapped, &other, &other, &other, &other, &data) // what is missing counts as none
	}
	return min(roomUnder(syscall.RLIMIT_AS, mapped), roomUnder(syscall.RLIMIT_DATA, data))
}

func roomUnder(resource int, pagesInUse float64) float64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil || limit.Cur == math.MaxUint64 {
		return math.Inf(1)
	}
	return float64(limit.Cur) - pagesInUse*float64(os.Getpagesize())
}
