// Package memory tells how much more memory the program can use.
package memory

import (
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
)

// Available is how many more bytes the Go heap can hold: the least that the machine, the control group and the
// process's own limits allow. It is +Inf if the system tells nothing. Garbage counts as in use until it is collected.
func Available() float64 {
	heap := readHeap()
	room := roomUnderProcessLimits() + heap.released // released pages keep their addresses
	if machine, err := mem.VirtualMemory(); err == nil {
		room = min(room, float64(machine.Available)+float64(machine.SwapFree))
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		room = min(room, float64(limit)-(heap.mapped-heap.released))
	}
	return max(0, room+heap.free)
}

// heap is in bytes.
type heap struct {
	mapped   float64 // all that the runtime has asked for
	free     float64 // of that, unused but still held
	released float64 // and given back
}

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) float64 { return float64(samples[i].Value.Uint64()) }
	return heap{mapped: bytes(0), free: bytes(1), released: bytes(2)}
}

// InUse is the bytes of the Go heap that objects take, garbage too until it is collected.
func InUse() float64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}
