// Package extrude moves regions of faces, and joins them with walls to where they were.
package extrude

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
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

var errNoDirection = errors.New("the faces have no area, so there is no direction to extrude in")

// Faces extrudes each connected region of faces, which are sorted, and which keep their handles as the caps.
//
// A region moves along its mean normal. One that folds back on itself, such as a band round a cylinder, has no such
// direction, and grows by an even thickness instead. A region that is a whole loose sheet keeps a back, and becomes a
// solid.
func Faces(m *mesh.Mesh, faces []mesh.Face, o Options) (*mesh.Mesh, error) {
	x := extrusion{
		layout: newLayout(m, faces, func(int32) bool { return o.Each }),
		editor: edit.Begin(m, o.ToWorld),
	}
	x.chooseMotions(o)
	offsets, err := x.fanOffsets(o.Distance)
	if err != nil {
		return nil, err
	}
	x.makeCapVerts(offsets)
	x.addBacks()
	x.addWalls()
	x.moveCaps()
	x.flipInsideOutSheets()
	return x.editor.Commit(), nil
}

// extrusion is the state of one call of Faces.
type extrusion struct {
	*layout
	editor    *edit.Editor
	normals   []vec       // per face
	motions   []motion    // per region
	capVerts  []mesh.Vert // per slot
	insideOut []mesh.Face // the added faces that must be flipped
}

// motion is how a region moves.
type motion struct {
	direction     vec  // of any length
	evenThickness bool // it ignores direction, and each of its faces moves along its own normal
	backwards     bool // it moves against its normal
}

func (x *extrusion) chooseMotions(o Options) {
	// A region folds back if the cosine between the normal of some face and its own is less than this.
	const foldCosine = 0.05

	x.normals = make([]vec, len(x.faces))
	x.motions = make([]motion, len(x.faces))
	for i, f := range x.faces {
		area := x.editor.Area(f)
		x.normals[i] = geom.Unit(area)
		motion := x.motionOf(int32(i))
		motion.direction = motion.direction.Add(area)
		motion.backwards = o.Distance < 0
	}
	if o.Direction != (vec{}) {
		given := x.editor.Direction(o.Direction)
		for region := range x.motions {
			area := x.motions[region].direction
			x.motions[region] = motion{direction: given, backwards: o.Distance*given.Dot(area) < 0}
		}
		return
	}
	for i, normal := range x.normals {
		motion := x.motionOf(int32(i))
		if normal != (vec{}) && (o.Normals || normal.Dot(geom.Unit(motion.direction)) < foldCosine) {
			motion.evenThickness = true
		}
	}
}

func (x *extrusion) motionOf(i int32) *motion { return &x.motions[x.regions.Find(i)] }

// fanOffsets returns how far each fan moves.
func (x *extrusion) fanOffsets(distance float64) (offsets []vec, err error) {
	offsets = make([]vec, len(x.fans))
	mitres := map[int32]*mitre{}
	x.eachSlot(func(i, slot int32, _ mesh.Corner) {
		fan := x.fans.Find(slot)
		motion := x.motionOf(i)
		if motion.evenThickness {
			if mitres[fan] == nil {
				mitres[fan] = new(mitre)
			}
			mitres[fan].add(x.normals[i])
			return
		}
		direction := geom.Unit(motion.direction)
		if direction == (vec{}) {
			err = errNoDirection
		}
		offsets[fan] = direction.Mul(distance)
	})
	for fan, m := range mitres {
		offsets[fan] = m.offset().Mul(distance)
	}
	return offsets, err
}

// makeCapVerts gives each slot its vertex in the cap: a new one, or the old one moved if nothing else needs it.
func (x *extrusion) makeCapVerts(offsets []vec) {
	fanSizes := make([]int32, len(x.fans))
	needsOldVert := make([]bool, len(x.fans)) // for a wall or a back
	x.eachSlot(func(i, slot int32, _ mesh.Corner) {
		fan := x.fans.Find(slot)
		fanSizes[fan]++
		if x.onOutline[slot] || x.inSheet(i) {
			needsOldVert[fan] = true
		}
	})
	x.capVerts = make([]mesh.Vert, len(x.fans))
	x.eachSlot(func(_, slot int32, c mesh.Corner) {
		fan := x.fans.Find(slot)
		v := x.m.VertOf(c)
		switch {
		case fan != slot:
			x.capVerts[slot] = x.capVerts[fan]
		case needsOldVert[fan] || countCornersAt(x.m, v) != fanSizes[fan]:
			x.capVerts[slot] = x.editor.AddVertAtOffset(v, offsets[fan])
		default:
			x.editor.Move(v, offsets[fan])
			x.capVerts[slot] = v
		}
	})
}

func countCornersAt(m *mesh.Mesh, v mesh.Vert) (n int32) {
	for range m.CornersAt(v) {
		n++
	}
	return n
}

// addFace adds a back or a wall for face i. Repeated vertices stay, so that a back matches its cap.
func (x *extrusion) addFace(i int32, corners []edit.Corner) {
	edit.ClearNormals(corners)
	added := x.editor.AddPolygon(x.faces[i], corners)
	if x.isInsideOut(i) {
		x.insideOut = append(x.insideOut, added)
	}
}

func (x *extrusion) addBacks() {
	x.editor.SetRole("back")
	for i, f := range x.faces {
		if x.inSheet(int32(i)) {
			back := x.editor.Outline(f)
			edit.ReverseWinding(back)
			x.addFace(int32(i), back)
		}
	}
}

func (x *extrusion) addWalls() {
	x.editor.SetRole("side")
	x.eachSlot(func(i, slot int32, c mesh.Corner) {
		if !x.onOutline[slot] {
			return
		}
		next := x.m.Next(c)
		from, to := x.editor.OldCorner(c), x.editor.OldCorner(next)
		aboveFrom := edit.Corner{Vert: x.capVerts[slot], Data: from.Data}
		aboveTo := edit.Corner{Vert: x.capVerts[x.slot(i, next)], Data: to.Data}
		from.Data.UV = unfolded(x.editor, c, c, x.editor.Vector(aboveFrom.Vert, from.Vert))
		to.Data.UV = unfolded(x.editor, c, next, x.editor.Vector(aboveTo.Vert, to.Vert))
		x.addFace(i, []edit.Corner{from, to, aboveTo, aboveFrom})
	})
}

// moveCaps puts each selected face on its cap vertices. Its corners and edges keep what they carry.
func (x *extrusion) moveCaps() {
	var old []mesh.Vert
	for i, f := range x.faces {
		verts := x.capVerts[x.starts[i]:x.starts[i+1]]
		old = x.m.AppendVerts(old[:0], f)
		if slices.Equal(verts, old) {
			continue
		}
		x.editor.SetFace(f, verts...)
		for k := range verts {
			next := (k + 1) % len(verts)
			x.editor.CopyEdgeData(mesh.EdgeOf(old[k], old[next]), verts[k], verts[next])
		}
	}
}

// isInsideOut reports whether face i is of a sheet that is pushed backwards, whose solid comes out inside out.
func (x *extrusion) isInsideOut(i int32) bool { return x.inSheet(i) && x.motionOf(i).backwards }

func (x *extrusion) flipInsideOutSheets() {
	for i, f := range x.faces {
		if x.isInsideOut(int32(i)) {
			x.editor.FlipFace(f)
		}
	}
	for _, f := range x.insideOut {
		x.editor.FlipFace(f)
	}
}
