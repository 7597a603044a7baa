// Package extrude moves regions of faces, and joins them with walls to where they were.
package extrude

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Options says how to extrude.
type Options struct {
	Distance  float64    // after ToWorld
	Each      bool       // treat every face as a region of its own
	Normals   bool       // grow every region by an even thickness
	ToWorld   mgl64.Mat4 // the object's transform
	Direction mgl64.Vec3 // after ToWorld; if not zero, every region moves this way
}

// Faces extrudes each connected region of faces, which are sorted, and which keep their handles as the caps.
//
// A region moves along its mean normal. One that folds back on itself, such as a band round a cylinder, has no such
// direction, and grows by an even thickness instead. A region that is a whole loose sheet keeps a back, and becomes a
// solid.
func Faces(m *mesh.Mesh, faces []mesh.Face, o Options) (*mesh.Mesh, error) {
	l := newLayout(m, faces, all(o.Each))
	offsets, err := l.offsets(o)
	if err != nil {
		return nil, err
	}
	d := m.Edit()
	tops := l.liftFans(d, offsets)
	firstNew := mesh.Face(d.FaceLimit())
	l.addBacks(d)
	l.addWalls(d, tops)
	l.raiseCaps(d, tops)
	l.turnSheetsOut(d, firstNew)
	return d.Commit(), nil
}

var errNoDirection = errors.New("the faces have no area, so there is no direction to extrude in")

// offsets gives each fan's move, in the mesh's own space.
func (l *layout) offsets(o Options) ([]mgl64.Vec3, error) {
	areaMap := geom.AreaMap(&o.ToWorld)
	toLocal := geom.Inverse(&o.ToWorld)
	normals, means := make([]mgl64.Vec3, len(l.faces)), make([]mgl64.Vec3, len(l.faces))
	for i, f := range l.faces {
		area := areaMap.Mul3x1(l.m.VectorArea(f))
		region := l.regions.Find(int32(i))
		normals[i] = geom.Unit(area)
		means[region] = means[region].Add(area)
	}
	folds := make([]bool, len(l.faces))
	for i, n := range normals {
		if region := l.regions.Find(int32(i)); n != (mgl64.Vec3{}) && (o.Normals || n.Dot(geom.Unit(means[region])) < 0.05) {
			folds[region] = true
		}
	}
	l.backwards = make([]bool, len(l.faces))
	for region, mean := range means {
		l.backwards[region] = o.Distance < 0
		if o.Direction != (mgl64.Vec3{}) {
			l.backwards[region] = o.Distance*o.Direction.Dot(mean) < 0
			means[region] = o.Direction
			folds[region] = false
		}
	}
	offsets := make([]mgl64.Vec3, len(l.fans))
	mitres := map[int32]*mitre{}
	var err error
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		region, fan := l.regions.Find(i), l.fans.Find(slot)
		if !folds[region] {
			offsets[fan] = geom.Unit(means[region])
			if offsets[fan] == (mgl64.Vec3{}) {
				err = errNoDirection
			}
			return
		}
		if mitres[fan] == nil {
			mitres[fan] = new(mitre)
		}
		mitres[fan].add(normals[i])
	})
	for fan := range offsets {
		if m := mitres[int32(fan)]; m != nil {
			offsets[fan] = m.offset()
		}
		offsets[fan] = geom.Direction(&toLocal, offsets[fan].Mul(o.Distance))
	}
	return offsets, err
}

// liftFans gives each slot its vertex in the cap: a new one, or the old one moved if nothing else needs it.
func (l *layout) liftFans(d *mesh.Draft, offsets []mgl64.Vec3) []mesh.Vert {
	sizes, leavesOld := make([]int32, len(l.fans)), make([]bool, len(l.fans))
	l.eachSlot(func(i, slot int32, _ mesh.Corner) {
		fan := l.fans.Find(slot)
		sizes[fan]++
		leavesOld[fan] = leavesOld[fan] || l.rim[slot] || l.inSheet(i)
	})
	tops := make([]mesh.Vert, len(l.fans))
	l.eachSlot(func(_, slot int32, c mesh.Corner) {
		if fan := l.fans.Find(slot); fan != slot {
			tops[slot] = tops[fan]
			return
		}
		v := l.m.VertOf(c)
		to := l.m.Position(v).Add(offsets[slot])
		if leavesOld[slot] || l.valence(v) != sizes[slot] {
			tops[slot] = d.AddVert(to)
			d.SetWeights(tops[slot], l.m.Weights(v))
		} else {
			tops[slot] = v
			d.SetPosition(v, to)
		}
	})
	return tops
}

func (l *layout) valence(v mesh.Vert) (n int32) {
	for range l.m.CornersAt(v) {
		n++
	}
	return n
}

// addFace adds a face whose corners take after the given ones, less their normals.
func (l *layout) addFace(d *mesh.Draft, i int32, verts []mesh.Vert, like []mesh.Corner) {
	first := d.FirstCorner(d.AddFace(l.faces[i], verts...))
	for k, c := range like {
		data := l.m.CornerData(c)
		data.Normal = mesh.Normal{}
		d.SetCornerData(first+mesh.Corner(k), data)
	}
	l.sources = append(l.sources, i)
}

func (l *layout) addBacks(d *mesh.Draft) {
	d.SetRole("back")
	for i, f := range l.faces {
		if l.inSheet(int32(i)) {
			verts := l.m.AppendVerts(nil, f)
			corners := slices.Collect(l.m.Corners(f))
			slices.Reverse(verts[1:])
			slices.Reverse(corners[1:])
			l.addFace(d, int32(i), verts, corners)
		}
	}
}

func (l *layout) addWalls(d *mesh.Draft, tops []mesh.Vert) {
	d.SetRole("side")
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		if next := l.m.Next(c); l.rim[slot] {
			l.addFace(d, i, []mesh.Vert{l.m.VertOf(c), l.m.VertOf(next), tops[l.slot(i, next)], tops[slot]}, []mesh.Corner{c, next, next, c})
		}
	})
}

func (l *layout) raiseCaps(d *mesh.Draft, tops []mesh.Vert) {
	var old []mesh.Vert
	for i, f := range l.faces {
		verts := tops[l.starts[i]:l.starts[i+1]]
		old = l.m.AppendVerts(old[:0], f)
		if slices.Equal(verts, old) {
			continue
		}
		d.SetFace(f, verts...)
		for k := range verts {
			next := (k + 1) % len(verts)
			d.SetEdgeData(mesh.EdgeOf(verts[k], verts[next]), l.m.EdgeData(mesh.EdgeOf(old[k], old[next])))
		}
	}
}

// turnSheetsOut flips the solids made by pushing a sheet backwards, which come out inside out.
func (l *layout) turnSheetsOut(d *mesh.Draft, firstNew mesh.Face) {
	insideOut := func(i int32) bool { return l.inSheet(i) && l.backwards[l.regions.Find(i)] }
	for i, f := range l.faces {
		if insideOut(int32(i)) {
			d.FlipFace(f)
		}
	}
	for k, i := range l.sources {
		if insideOut(i) {
			d.FlipFace(firstNew + mesh.Face(k))
		}
	}
}
