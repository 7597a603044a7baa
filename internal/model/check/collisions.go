package check

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(10, Check{
		Name:    "collisions",
		Doc:     "Pairs of visible objects that overlap. Touching does not count.",
		Verdict: "Parts collide",
		Spoils:  func(l Limits) bool { return l.Apart },
		Placing: layout.Scene.World,
	})
	register(11, Check{
		Name:       "assembly_collisions",
		Label:      "Collisions, assembled",
		Doc:        "Parts on the bed that will overlap when they are put together.",
		Verdict:    "Parts collide when assembled",
		Spoils:     func(l Limits) bool { return l.Apart },
		Placing:    layout.Assembled,
		Occasional: true,
		Lacks: func(l Limits) string {
			if !l.IsLaidOut {
				return "needs a layout"
			}
			return ""
		},
	})
}

// Overlap is what two objects have in common.
type Overlap struct {
	Objects [2]scene.Handle
	Mesh    *mesh.Mesh
	// Places take the mesh into the space of each object.
	Places [2]mgl64.Mat4
}

type placed struct {
	mesh  *mesh.Mesh
	world mgl64.Mat4
}

type pairKey [2]placed

func (p *Pass) findOverlaps(found *Finding) error {
	s := p.Scene
	objects := sorted.Where(p.Objects, func(h scene.Handle) bool {
		o := s.Object(h)
		return s.Visible(h) && o.Mesh.Counts().Faces > 0 && !isSketch(o)
	})
	all := make([]placed, len(objects))
	boxes := make([]mesh.Box, len(objects))
	bodies := make([]func() *fit.Body, len(objects))
	for i, h := range objects {
		all[i] = placed{s.Object(h).Mesh, found.Placing(s, h)}
		boxes[i] = all[i].mesh.Box().Transformed(all[i].world)
		bodies[i] = sync.OnceValue(func() *fit.Body { return fit.NewBody(all[i].mesh, all[i].world) })
	}

	var colliding []scene.Handle
	for _, pair := range pairsThatMayOverlap(boxes) {
		i, j := pair[0], pair[1]
		common, err := recall(p, &p.Earlier.overlaps, &p.Found.overlaps, pairKey{all[i], all[j]},
			func() (*mesh.Mesh, error) { return fit.Overlap(bodies[i](), bodies[j](), p.Progress) })
		if err != nil {
			return err
		}
		if common != nil {
			found.Overlaps = append(found.Overlaps, Overlap{
				Objects: [2]scene.Handle{objects[i], objects[j]},
				Mesh:    common,
				Places:  [2]mgl64.Mat4{mgl64.Ident4(), geom.Relative(all[j].world, all[i].world)},
			})
			colliding = append(colliding, objects[i], objects[j])
		}
	}
	found.Selection = scene.SelectObjects(sorted.Set(colliding)...)
	return nil
}

// isSketch reports a flat drawing, which is not printed.
func isSketch(o scene.Object) bool {
	return o.Data.Value(sketch.DataName) != nil && !o.Mesh.Counts().Closed()
}

// pairsThatMayOverlap lists, in order, the boxes that do more than touch.
func pairsThatMayOverlap(boxes []mesh.Box) [][2]int32 {
	tree := boxtree.New(boxes)
	pairs := boxtree.Pairs(tree, tree, func(found [][2]int32, i, j int32) [][2]int32 {
		for k := range 3 {
			if boxes[i].Max[k] <= boxes[j].Min[k] || boxes[j].Max[k] <= boxes[i].Min[k] {
				return found
			}
		}
		return append(found, [2]int32{min(i, j), max(i, j)})
	})
	slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return pairs
}
