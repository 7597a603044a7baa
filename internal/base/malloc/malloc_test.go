package malloc

import (
	"strings"
	"testing"
)

// A test cannot call C. Setting a variable does, and the C library keeps a copy of the value on its heap.
func TestInUseCountsWhatTheCLibraryHolds(t *testing.T) {
	before := InUse()
	if before == 0 {
		t.Skip("this system does not tell")
	}
	const size = 1 << 20
	t.Setenv("SCORP_MALLOC_TEST", strings.Repeat("x", size))
	Trim()
	if grown := InUse() - before; grown < size/2 {
		t.Errorf("the heap grew by %d bytes, want about %d", grown, size)
	}
}
