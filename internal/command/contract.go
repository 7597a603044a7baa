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
			if o := s.Object(p.Object); selection.Elements() == 0 && o.Mesh.Counts().BoundaryEdges == 0 {
				return fmt.Errorf("%s is a solid, so choose a face first: click one, or use select_faces", o.Name)
			}
		}
		return nil
	case n == Objects|Faces|Edges|Vertices:
		return errors.New("nothing is selected")
	}
	names := n.Names()
	return errors.New("select " + strings.Replace(strings.Join(names, " or "), " or ", ", ", max(0, len(names)-2)) + " first")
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
	for _, h := range after.Changed(before) {
		if p == 0 || !before.Has(h) || !after.Has(h) {
			continue
		}
		was := before.Totals(h)
		is := after.Totals(h)
		name := after.Object(h).Name
		if !was.Closed() {
			continue
		}
		if p&Closed != 0 && !is.Closed() {
			return fmt.Errorf("it promises to keep a solid closed, but would leave %s with %d open, %d non-manifold and %d flipped edges",
				name, is.BoundaryEdges, is.NonManifoldEdges, is.FlippedEdges)
		}
		size := before.Object(h).Mesh.Box().Transformed(before.World(h)).Size().Len()
		if p&Volume != 0 && math.Abs(is.Volume-was.Volume) > 1e-9*math.Abs(was.Volume)+1e-12*size*size*size {
			return fmt.Errorf("it promises to keep the volume, but would change that of %s from %g to %g", name, was.Volume, is.Volume)
		}
	}
	return nil
}
