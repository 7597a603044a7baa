package command

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/scorp/scorp/scene"
)

// Need is the kinds of selection that a command can act on. Zero means that it needs none.
type Need uint8

// Each need is the bit of its selection mode.
const (
	Objects  Need = 1 << scene.ObjectMode
	Faces    Need = 1 << scene.FaceMode
	Edges    Need = 1 << scene.EdgeMode
	Vertices Need = 1 << scene.VertexMode
)

// Names lists the kinds in n.
func (n Need) Names() []string { return namesOfBits(n, "objects", "faces", "edges", "vertices") }

func namesOfBits[T ~uint8](bits T, all ...string) []string {
	names := []string{}
	for i, name := range all {
		if bits&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Check says what to select, if the selection of s does not meet n.
func (n Need) Check(s *scene.Scene) error {
	if n == 0 {
		return nil
	}
	selection := s.Selection()
	switch {
	case n&(1<<selection.Mode()) != 0 && !selection.Empty():
		return nil
	case n&Faces != 0 && selection.Mode() == scene.ObjectMode && !selection.Empty():
		for _, p := range selection.Parts() {
			o := s.Object(p.Object)
			if selection.Elements() == 0 && o.Mesh.Counts().BoundaryEdges == 0 {
				return fmt.Errorf("%s is a solid, so choose a face first: click one, or use select_faces", o.Name)
			}
		}
		return nil
	case n == Objects|Faces|Edges|Vertices:
		return errors.New("nothing is selected")
	}
	names := n.Names()
	last := len(names) - 1
	if last == 0 {
		return fmt.Errorf("select %s first", names[0])
	}
	return fmt.Errorf("select %s or %s first", strings.Join(names[:last], ", "), names[last])
}

// Promise is what an edit guarantees of each object that was a closed solid before it.
type Promise uint8

const (
	Closed Promise = 1 << iota // it is still closed
	Volume                     // its volume is the same
)

// Names lists the promises in p.
func (p Promise) Names() []string { return namesOfBits(p, "closed", "volume") }

func (p Promise) check(before, after *scene.Scene) error {
	if p == 0 {
		return nil
	}
	for _, h := range after.Changed(before) {
		if !before.Has(h) || !after.Has(h) {
			continue
		}
		was, is := before.Totals(h), after.Totals(h)
		if !was.Closed() {
			continue
		}
		name := after.Object(h).Name
		if p&Closed != 0 && !is.Closed() {
			return fmt.Errorf("%w to keep a solid closed, but would leave %s with %s",
				ErrPromise, name, BadEdges(is.Counts))
		}
		size := before.Object(h).Mesh.Box().Transformed(before.World(h)).Size().Len()
		rounding := 1e-9*math.Abs(was.Volume) + 1e-12*size*size*size
		if p&Volume != 0 && math.Abs(is.Volume-was.Volume) > rounding {
			return fmt.Errorf("%w to keep the volume, but would change that of %s from %g to %g",
				ErrPromise, name, was.Volume, is.Volume)
		}
	}
	return nil
}
