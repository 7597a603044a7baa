package obj

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

func read(source *objio.Source, d *scene.Draft) error {
	var f file
	stream := blocks{source: textfile.Decode(source)}
	if err := parallel.Pipeline(stream.next, parseBlock, f.take); err != nil {
		return err
	}
	if stream.err != nil {
		return stream.err
	}
	if stream.tooLong {
		cause := fmt.Sprintf("the line is longer than the limit of %d MB", maxLine>>20)
		return &objio.LineError{Line: f.lines + 1, Cause: cause}
	}
	all, err := f.join()
	if err != nil {
		return err
	}
	unused, err := all.addObjects(source, readMaterials(source, d, all.events))
	source.LeaveOut(f.skipped...)
	if unused > 0 {
		source.LeaveOut(scene.VertexMode.Count(unused) + " that no face uses")
	}
	return err
}

// file gathers the chunks in order, and makes their counts absolute.
type file struct {
	chunk   // only for its lines, events and skipped
	chunks  []*chunk
	counts  [3]int
	highest [3]extreme
	faces   int
	corners int
}

func (f *file) take(c *chunk) error {
	if c.err != nil {
		c.err.Line += f.lines
		return c.err
	}
	for kind, count := range [3]int{len(c.positions), len(c.uvs), len(c.normals)} {
		refs := &c.refs[kind]
		if refs.relative != nil && kind != positions && f.counts[kind]+count == 0 {
			f.skip(absent(kind))
			refs.indices = nil
			refs.relative = nil
		}
		if refs.relative != nil && int(refs.lowest.index)+f.counts[kind] < 1 {
			cause := fmt.Sprintf("%s %d lies before the start of the file", nouns[kind], refs.lowest.written)
			return &objio.LineError{Line: f.lines + refs.lowest.line, Cause: cause}
		}
		for _, corner := range refs.relative {
			refs.indices[corner] += int32(f.counts[kind])
		}
		refs.highest.line += f.lines
		if refs.highest.index > f.highest[kind].index {
			f.highest[kind] = refs.highest
		}
		f.counts[kind] += count
	}
	for _, e := range c.events {
		e.face += f.faces
		f.events = append(f.events, e)
	}
	for _, what := range c.skipped {
		f.skip(what)
	}
	f.chunks = append(f.chunks, c)
	f.lines += c.lines
	f.faces += len(c.sizes)
	f.corners += len(c.refs[positions].indices)
	if f.faces > mesh.MaxFaces || max(f.corners, slices.Max(f.counts[:])) >= math.MaxInt32/2 {
		return fmt.Errorf("the model is over the limit of %d faces", mesh.MaxFaces)
	}
	return nil
}

func absent(kind int) string { return "references to " + nouns[kind] + "s that the file does not have" }

// join returns the whole file as one chunk, whose optional arrays are either empty or complete.
func (f *file) join() (*chunk, error) {
	if f.faces == 0 {
		return nil, soup.ErrNoFaces
	}
	all := &chunk{events: f.events}
	cornersOf := func(c *chunk) int { return len(c.refs[positions].indices) }
	for kind, highest := range f.highest {
		if int(highest.index) <= f.counts[kind] {
			all.refs[kind].indices = concat(f.chunks, func(c *chunk) []int32 { return c.refs[kind].indices }, cornersOf)
		} else if kind != positions && f.counts[kind] == 0 {
			f.skip(absent(kind))
		} else {
			cause := fmt.Sprintf("there is no %s %d; the file has %d", nouns[kind], highest.index, f.counts[kind])
			return nil, &objio.LineError{Line: highest.line, Cause: cause}
		}
	}
	all.positions = concat(f.chunks, func(c *chunk) []mgl64.Vec3 { return c.positions }, nil)
	positionsOf := func(c *chunk) int { return len(c.positions) }
	all.colours = concat(f.chunks, func(c *chunk) []mesh.Colour { return c.colours }, positionsOf)
	all.uvs = concat(f.chunks, func(c *chunk) []mesh.UV { return c.uvs }, nil)
	all.normals = concat(f.chunks, func(c *chunk) []mesh.Normal { return c.normals }, nil)
	all.sizes = concat(f.chunks, func(c *chunk) []int32 { return c.sizes }, nil)
	f.chunks = nil
	soup.FitColours(all.colours)
	return all, nil
}

// concat joins one array of each chunk, padded to length if that is given. It returns nil if all are empty.
func concat[T any](chunks []*chunk, array func(*chunk) []T, length func(*chunk) int) []T {
	if !slices.ContainsFunc(chunks, func(c *chunk) bool { return len(array(c)) > 0 }) {
		return nil
	}
	parts := make([][]T, len(chunks))
	for i, c := range chunks {
		parts[i] = array(c)
		if length != nil {
			parts[i] = soup.Extend(parts[i], length(c))
		}
	}
	return slices.Concat(parts...)
}
