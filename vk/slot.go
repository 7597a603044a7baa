package vk

import (
	"unsafe"

	"github.com/scorp/scorp/vk/internal/gpu"
)

const stagingSize = 8 << 20

// slot is what one frame in flight has to itself. The slots' staging buffers together make the staging ring.
type slot struct {
	commands *gpu.Commands
	staging  *gpu.Buffer
	staged   int
	// scratch holds the frame's uniforms at its start, then the bones, the uniforms of each object, and vertices drawn
	// only once.
	scratch *gpu.Buffer
	used    int
	set     gpu.Set
}

func (s *slot) begin() error {
	s.staged, s.used = 0, 0
	return s.commands.Begin()
}

func (s *slot) free(d *gpu.Device) {
	s.commands.Free()
	d.FreeBuffer(s.staging)
	d.FreeBuffer(s.scratch)
}

// upload copies data to the device. When the staging buffer is full, it runs the copies so far and starts again.
func (s *slot) upload(data []byte, to *gpu.Buffer, offset int) {
	for len(data) > 0 {
		if s.staged == stagingSize {
			s.commands.Submit()
			if s.begin() != nil {
				return
			}
		}
		n := copy(s.staging.Bytes[s.staged:], data)
		s.commands.CopyBuffer(s.staging, s.staged, to, offset, n)
		data = data[n:]
		offset += n
		s.staged += n
	}
}

// reserve makes room for size bytes of scratch, before any is taken.
func (s *slot) reserve(r *Renderer, size int) {
	if s.scratch == nil || len(s.scratch.Bytes) < size {
		r.layout.FreeSet(s.set)
		r.device.FreeBuffer(s.scratch)
		s.scratch = r.device.NewBuffer(max(2*size, 1<<20), gpu.ForUpload)
		frameSize := int(unsafe.Sizeof(frameUniforms{}))
		objectSize := int(unsafe.Sizeof(objectUniforms{}))
		s.set = r.layout.NewFrameSet(s.scratch, frameSize, objectSize, r.shadow.Result())
	}
}

// room is the scratch that n values take.
func room[T any](n int) int {
	var value T
	return gpu.Align(n*int(unsafe.Sizeof(value)), gpu.UniformAlignment)
}

// take returns n values of scratch to write, and where they are.
func take[T any](s *slot, n int) (values []T, offset int) {
	offset = s.used
	s.used += room[T](n)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(s.scratch.Bytes[offset:s.used]))), n), offset
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}
