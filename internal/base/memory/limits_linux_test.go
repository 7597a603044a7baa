package memory

import (
	"runtime"
	"syscall"
	"testing"
)

func TestWhatIsAllocatedComesOffTheAddressLimit(t *testing.T) {
	const limit, block = 1 << 40, 256 << 20
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &old); err != nil {
		t.Fatal(err)
	}
	defer syscall.Setrlimit(syscall.RLIMIT_AS, &old)
	setLimit := func(bytes float64) {
		if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: uint64(bytes), Max: old.Max}); err != nil {
			t.Skip("the limit cannot be set:", err)
		}
	}
	setLimit(limit)
	setLimit(limit - roomUnderProcessLimits() + 3*block)

	before := Available()
	held := make([]byte, block)
	after := Available()
	runtime.KeepAlive(held)
	if before < 2.5*block || before > 3.5*block || before-after < 0.9*block || before-after > 1.6*block {
		t.Errorf("there was room for %.2f blocks, and after one for %.2f; want 3 and 2", before/block, after/block)
	}
}
