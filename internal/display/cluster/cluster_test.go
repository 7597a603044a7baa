package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

// checkSet recounts: each face is in just one cluster, which knows it, bounds it, and is not over capacity.
func checkSet(t *testing.T, s *Set) {
	t.Helper()
	m := s.Mesh
	var all []mesh.Face
	s.Search(func(*mesh.Box) float64 { return 0 }, func(id int, leaf *Leaf) float64 {
		if len(leaf.Faces) > capacity || !slices.IsSorted(leaf.Faces) {
			t.Errorf("the %d faces of cluster %d are too many, or out of order", len(leaf.Faces), id)
		}
		box := mesh.EmptyBox()
		span := 0.0
		for _, f := range leaf.Faces {
			if s.Owner(f) != id {
				t.Errorf("face %d is in cluster %d, but its owner is %d", f, id, s.Owner(f))
			}
			points := m.AppendPoints(nil, f)
			for _, p := range points {
				box.Add(p)
				span = max(span, p.Sub(points[0]).Len())
			}
		}
		meshtest.Within(t, "a cluster's box", s.Box(id), box.Min, box.Max, 0)
		meshtest.Near(t, "its span", leaf.Span, span)
		all = append(all, s.Faces(id)...)
		return math.MaxFloat64
	})
	slices.Sort(all)
	if !slices.Equal(all, slices.Collect(m.Faces())) {
		t.Errorf("the clusters hold %d faces, which are not the %d of the mesh", len(all), m.Counts().Faces)
	}
}

func TestBuild(t *testing.T) {
	for _, c := range []struct {
		name     string
		mesh     *mesh.Mesh
		clusters int
	}{
		{name: "empty", mesh: meshtest.Build(mesh.Data{}), clusters: 0},
		{name: "cube", mesh: meshtest.Cube(), clusters: 1},
		{name: "exactly full", mesh: meshtest.Torus(16), clusters: 1},
		{name: "1600 faces", mesh: meshtest.Torus(40), clusters: 7},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := Build(c.mesh)
			checkSet(t, s)
			if s.Len() != c.clusters {
				t.Errorf("there are %d clusters, want %d", s.Len(), c.clusters)
			}
		})
	}
}

func TestClustersOfAShuffledRowAreRunsOfIt(t *testing.T) {
	d := meshtest.Build(mesh.Data{}).Edit()
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(5 * size) {
		x := float64(i)
		d.AddFace(mesh.NoFace, d.AddVert(vec{x, 0, 0}), d.AddVert(vec{x + 1, 0, 0}), d.AddVert(vec{x, 1, 0}))
	}
	s := Build(d.Commit())
	for id := range 5 {
		from := float64(id * size)
		meshtest.Within(t, "a cluster", s.Box(id), vec{from, 0, 0}, vec{from + size, 1, 0}, 0)
	}
}

func TestSetRefit(t *testing.T) {
	m := meshtest.Torus(40)
	old := Build(m)
	face := old.Faces(0)[0]
	corner := m.VertOf(m.FirstCorner(face))
	fan := func(d *mesh.Draft, hub mesh.Vert, faces int) {
		for i := range faces {
			d.AddFace(mesh.NoFace, hub, d.AddVert(vec{float64(i), 5, 0}), d.AddVert(vec{float64(i), 5, 1}))
		}
	}
	for _, c := range []struct {
		name           string
		edit           func(*mesh.Draft)
		changed, added int // clusters
	}{
		{name: "delete a face", edit: func(d *mesh.Draft) { d.DeleteFace(face) }, changed: 1},
		{name: "add a face beside others", edit: func(d *mesh.Draft) { fan(d, corner, 1) }, changed: 1},
		{name: "add a face apart", edit: func(d *mesh.Draft) { fan(d, d.AddVert(vec{}), 1) }, changed: 1, added: 1},
		{
			name: "empty one cluster and start another", changed: 2, added: 1,
			edit: func(d *mesh.Draft) {
				for _, f := range old.Faces(0) {
					d.DeleteFace(f)
				}
				fan(d, d.AddVert(vec{}), 1)
			},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := m.Edit()
			c.edit(d)
			s := old.Refit(d.Commit())
			checkSet(t, s)
			checkSet(t, old)
			changed := 0
			s.Changed(old, func(int) { changed++ })
			if !s.Continues(old) || changed != c.changed || s.Len()-old.Len() != c.added {
				t.Errorf("%d clusters changed and %d were added", changed, s.Len()-old.Len())
			}
		})
	}
	if old.Refit(m) != old || old.Refit(meshtest.Torus(40)).Continues(old) {
		t.Error("the same mesh must keep its set, and an unrelated one must start afresh")
	}
}

func TestAnOverfullClusterSplits(t *testing.T) {
	m := meshtest.Torus(16) // one full cluster
	old := Build(m)
	d := m.Edit()
	for v := range mesh.Vert(capacity - size + 1) {
		d.AddFace(mesh.NoFace, v, d.AddVert(vec{0, 5, 0}), d.AddVert(vec{0, 5, 1}))
	}
	s := old.Refit(d.Commit())
	checkSet(t, s)
	if !s.Continues(old) || s.Len() != 2 {
		t.Errorf("there are %d clusters", s.Len())
	}
}

func TestIndexRefit(t *testing.T) {
	cube := meshtest.Cube()
	start := meshtest.Scene(
		scene.Object{Mesh: cube},
		scene.Object{Mesh: cube, Parent: 1, Transform: mgl64.Translate3D(2, 0, 0)},
		scene.Object{Mesh: cube, Transform: mgl64.Translate3D(9, 0, 0)},
	)
	old := (*Index)(nil).Refit(start)
	if old.Placed(1).Set != old.Placed(3).Set {
		t.Error("objects with one mesh do not share its clusters")
	}
	hide := func(d *scene.Draft) {
		o := d.Object(3)
		o.Hidden = true
		d.Set(3, o)
	}
	for _, c := range []struct {
		name             string
		edit             func(*scene.Draft)
		changed, visible []scene.Handle
		farthestX        float64
	}{
		{
			name: "select", edit: func(d *scene.Draft) { d.Select(scene.SelectObjects(1)) },
			visible: []scene.Handle{1, 2, 3}, farthestX: 9.5,
		},
		{
			name: "move a parent", edit: func(d *scene.Draft) { d.SetWorld(1, mgl64.Translate3D(20, 0, 0)) },
			changed: []scene.Handle{1, 2}, visible: []scene.Handle{1, 2, 3}, farthestX: 22.5,
		},
		{name: "hide", edit: hide, changed: []scene.Handle{3}, visible: []scene.Handle{1, 2}, farthestX: 2.5},
		{
			name: "delete", edit: func(d *scene.Draft) { d.Delete(3) },
			changed: []scene.Handle{3}, visible: []scene.Handle{1, 2}, farthestX: 2.5,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := start.Edit(1)
			c.edit(d)
			x := old.Refit(meshtest.Commit(d))
			var changed, visible []scene.Handle
			x.Changed(old, func(h scene.Handle) { changed = append(changed, h) })
			x.Search(func(*mesh.Box) float64 { return 0 }, func(h scene.Handle, _ *Placed) float64 {
				visible = append(visible, h)
				return math.MaxFloat64
			})
			slices.Sort(visible)
			if !slices.Equal(changed, c.changed) || !slices.Equal(visible, c.visible) {
				t.Errorf("%v changed and %v are visible, want %v and %v", changed, visible, c.changed, c.visible)
			}
			meshtest.Near(t, "the end of the box", x.Box().Max[0], c.farthestX)
		})
	}
}

func TestABentIndexBoundsThePose(t *testing.T) {
	rest := meshtest.Character()
	post := rest.Find("post")
	pose, err := rig.Catalogue{}.Of(rest).At(rig.Moment{Clip: "bow", Seconds: 1})
	if err != nil {
		t.Fatal(err)
	}
	reach := func(h scene.Handle) rig.SkinBounds { return rig.SkinBounds{}.Of(rest.Object(h)) }
	placed := (*Index)(nil).Refit(pose.Scene).Bent(pose.Bends, reach).Placed(post)
	bent := meshtest.Posed(t, rest, "bow", 1).Object(post).Mesh
	for v := range bent.Verts() {
		if placed.Box.Distance(bent.Position(v)) > 1e-9 {
			t.Errorf("%v is outside %v", bent.Position(v), placed.Box)
		}
	}
}
