package boolean

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// attempt applies an operation to a first operand and the union of some tools. Its slices have an entry for each
// operand, the first included.
type attempt struct {
	watch    *watch
	op       Op
	first    solid
	tools    []solid
	all      *mesh.Mesh // the first operand, with the faces of the tools added
	ends     []int      // where the faces of each end in all
	surfaces []*Surface
	tree     *boxtree.Tree // its items are indices into surfaces
	ways     []way         // by which rays from each tool leave the first operand
}

func newAttempt(w *watch, op Op, first solid, tools []solid) *attempt {
	a := &attempt{watch: w, op: op, first: first, tools: tools, ends: []int{first.Mesh.FaceLimit()}}
	meshes := make([]*mesh.Mesh, len(tools))
	places := make([]mgl64.Mat4, len(tools))
	for i, tool := range tools {
		meshes[i] = tool.Mesh
		places[i] = tool.Place
		a.ends = append(a.ends, a.ends[i]+tool.Mesh.Counts().Faces)
	}
	const role = "tool"
	a.all = first.Mesh.Inside(inside.Key{}).Joined(role, meshes, places)
	if a.all != nil {
		return a
	}
	e := edit.Begin(first.Mesh, mgl64.Ident4())
	e.SetRole(role)
	for _, tool := range tools {
		e.CopyAllInSteps(tool.Mesh, tool.Place, w.check)
	}
	a.all = e.Commit()
	return a
}

// run returns nil if the result is not closed.
func (a *attempt) run(t tolerance) *mesh.Mesh {
	a.findSurfaces(t.wide)
	a.setMargin(t.narrow)
	if t.wide > t.narrow && flushOnlyWithin(a.watch, a.surfaces, t.wide) {
		a.setMargin(t.wide)
	}
	e := edit.Begin(a.all, mgl64.Ident4())
	found := acrossSurfaces(a.surfaces, func(s, other *Surface) []contact { return contacts(a.watch, s, other) })
	cuts := newSeams(a.watch, e, found, a.surfaces[0].margin, len(a.surfaces) != 2)
	arranged := arrange(a.watch, a.surfaces, cuts, a.classify)

	// The other faces of the first operand are outside all the tools.
	if !a.op.keepsWhatToolsMiss() {
		for f := range a.first.Mesh.Faces() {
			a.watch.check()
			if !sorted.Has(a.surfaces[0].faces, f) {
				e.DeleteFace(f)
			}
		}
	}
	return arranged.result()
}

// findSurfaces readies the operands for any margin up to some width.
func (a *attempt) findSurfaces(widest float64) {
	a.surfaces = make([]*Surface, len(a.ends))
	parallel.Ranges(len(a.ends), 1, func(i, _ int) {
		a.watch.check()
		if i == 0 {
			a.surfaces[0] = SurfaceOf(a.all, a.facesNearTools(widest), widest)
			return
		}
		faces := make([]mesh.Face, a.ends[i]-a.ends[i-1])
		for k := range faces {
			faces[k] = mesh.Face(a.ends[i-1] + k)
		}
		a.surfaces[i] = SurfaceOf(a.all, faces, widest)
	})
	a.tree = treeOfSurfaces(a.surfaces)
}

func (a *attempt) setMargin(margin float64) {
	for _, s := range a.surfaces {
		s.setMargin(margin)
	}
}

// facesNearTools lists the faces of the first operand that matter: those that are near a tool, and those that a ray
// from there can meet. It chooses the ways of those rays.
func (a *attempt) facesNearTools(margin float64) (faces []mesh.Face) {
	a.ways = make([]way, len(a.ends))
	zones := make([]mesh.Box, len(a.tools))
	for i, tool := range a.tools {
		a.ways[i+1] = shortestWayOut(tool.box, a.first.box)
		zones[i] = a.ways[i+1].swept(boxtree.Grown(tool.box, 8*margin), a.first.box)
	}
	tree := boxtree.New(zones)
	bound := func(box mesh.Box) float64 {
		a.watch.check()
		if tree.Touches(box) {
			return 0
		}
		return math.Inf(1)
	}
	a.first.Mesh.Search(bound, func(f mesh.Face) float64 {
		if tree.Touches(boxtree.BoxOf(a.first.Mesh, f)) {
			faces = append(faces, f)
		}
		return 0
	})
	return sorted.Set(faces)
}

// sides says whether something is solid just in front of a probe, and just behind it.
type sides struct{ inFront, behind bool }

// classify says what becomes of a patch of an operand, which has that operand behind it and not in front.
func (a *attempt) classify(operand int, _ mesh.Face, p probe) action {
	inFirst := sides{behind: true}
	inTools := sides{}
	if operand > 0 {
		inFirst = a.surfaces[0].containsSides(p, a.ways[operand])
		inTools.behind = true
		if inFirst.inFront != inFirst.behind {
			return drop // the first has a face here too, which serves for both
		}
		if a.op(inFirst.behind, false) == a.op(inFirst.behind, true) {
			return drop // no tool makes a difference here
		}
	}
	repeated := false
	a.tree.Near(boxOf(p.at), func(other int32) {
		buried := inTools.inFront && inTools.behind
		if other == 0 || int(other) == operand || buried {
			return
		}
		s := a.surfaces[other]
		in := s.containsSides(p, s.wayOut(p.at))
		repeated = repeated || (in.inFront != in.behind && int(other) < operand)
		inTools.inFront = inTools.inFront || in.inFront
		inTools.behind = inTools.behind || in.behind
	})
	if repeated {
		return drop
	}
	return actionFor(sides{
		inFront: a.op(inFirst.inFront, inTools.inFront),
		behind:  a.op(inFirst.behind, inTools.behind),
	})
}
