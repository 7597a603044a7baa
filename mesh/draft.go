package mesh

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
)

// Draft is a mesh being edited. It has the reading methods of a Mesh, and sees its own changes. Dropping a draft leaves
// nothing behind. Its methods panic when given a handle that does not exist.
type Draft struct {
	columns
	base         *Mesh
	lineage      *batch
	role         string
	keepsNormals bool  // of faces that turn
	retired      []run // corners that their faces have let go, and that are still in the vertex lists
}

// Edit starts a draft of m.
func (m *Mesh) Edit() *Draft {
	return &Draft{columns: m.columns, base: m, lineage: m.lineage, role: defaultRole}
}

// AddVert adds a vertex, which exists once a face uses it.
func (d *Draft) AddVert(p mgl64.Vec3) Vert { return Vert(d.positions.Append(&d.base.positions, p)) }

// SetPosition moves v.
func (d *Draft) SetPosition(v Vert, p mgl64.Vec3) {
	d.needVert(v)
	d.positions.Set(&d.base.positions, int(v), p)
}

// AddFace adds a face. source is the face that it grew from, whose FaceData it takes, or NoFace.
func (d *Draft) AddFace(source Face, verts ...Vert) Face {
	f := Face(d.FaceLimit())
	if source < NoFace || source >= f {
		panic(fmt.Sprintf("mesh: there is no face %d", source))
	}
	d.runs.Append(&d.base.runs, d.addCorners(f, verts))
	if source != NoFace {
		d.SetFaceData(f, d.FaceData(source))
	}
	d.record(f, source)
	return f
}

// SetFace gives f new corners at verts. If their number is unchanged they carry what the old ones did. The old corners
// can still be read, but are no longer part of the mesh.
func (d *Draft) SetFace(f Face, verts ...Vert) {
	old := d.retire(f)
	fresh := d.addCorners(f, verts)
	d.runs.Set(&d.base.runs, int(f), fresh)
	if fresh.size == old.size {
		for i := range Corner(old.size) {
			d.SetCornerData(fresh.first+i, d.CornerData(old.first+i))
		}
	}
}

// FlipFace turns f to face the other way.
func (d *Draft) FlipFace(f Face) {
	old := d.FirstCorner(f)
	verts := d.AppendVerts(nil, f)
	slices.Reverse(verts[1:])
	d.SetFace(f, verts...)
	size := Corner(len(verts))
	for i := range size {
		data := d.CornerData(old + (size-i)%size)
		data.Normal = Normal{0 - data.Normal[0], 0 - data.Normal[1], 0 - data.Normal[2]} // which makes no -0
		d.SetCornerData(d.FirstCorner(f)+i, data)
	}
}

// DeleteFace removes f, and with it the vertices and edges that nothing else uses.
func (d *Draft) DeleteFace(f Face) {
	d.retire(f)
	d.runs.Set(&d.base.runs, int(f), run{})
}

// SetCornerData sets what c carries.
func (d *Draft) SetCornerData(c Corner, data CornerData) {
	need("corner", int(c), d.CornerLimit())
	d.uvs.Put(&d.base.uvs, int(c), data.UV)
	d.normals.Put(&d.base.normals, int(c), data.Normal)
	d.colours.Put(&d.base.colours, int(c), data.Colour)
	d.more.Put(&d.base.more, int(c), data.More)
}

// SetFaceData sets what f carries.
func (d *Draft) SetFaceData(f Face, data FaceData) {
	need("face", int(f), d.FaceLimit())
	d.faceData.Put(&d.base.faceData, int(f), data)
}

// Group returns the number of the face group with a name, which it adds if need be. The empty name has zero.
func (d *Draft) Group(name string) int32 {
	if name != "" && !slices.Contains(d.groups, name) {
		d.groups = append(slices.Clip(d.groups), name) // clipped, since other snapshots share the array
	}
	return int32(slices.Index(d.groups, name) + 1)
}

// SetWeights sets what moves v.
func (d *Draft) SetWeights(v Vert, w Weights) {
	d.needVert(v)
	d.weights.Put(&d.base.weights, int(v), w)
}

// SetEdgeData sets what e carries.
func (d *Draft) SetEdgeData(e Edge, data EdgeData) {
	if data != (EdgeData{}) && !e.within(d.VertLimit()) {
		panic(fmt.Sprintf("mesh: there is no edge %v", e))
	}
	d.edgeData.Set(&d.base.edgeData, int(e.A), e, data)
}

func (d *Draft) needVert(v Vert) { need("vertex", int(v), d.VertLimit()) }

func need(what string, handle, limit int) {
	if handle < 0 || handle >= limit {
		panic(fmt.Sprintf("mesh: there is no %s %d", what, handle))
	}
}

func (d *Draft) addCorners(f Face, verts []Vert) run {
	if len(verts) < 3 {
		panic(fmt.Sprintf("mesh: a face needs at least 3 corners, not %d", len(verts)))
	}
	r := run{first: Corner(d.CornerLimit()), size: int32(len(verts))}
	for _, v := range verts {
		d.needVert(v)
		c := d.cornerVerts.Append(&d.base.cornerVerts, v)
		d.cornerFaces.Append(&d.base.cornerFaces, f)
		d.nextAtVert.Append(&d.base.nextAtVert, d.heads.At(int(v)))
		d.heads.Set(&d.base.heads, int(v), linkTo(Corner(c)))
	}
	return r
}

// retire lets go of the corners of f, and returns them. They stay in their vertices' lists until Commit.
func (d *Draft) retire(f Face) run {
	if !d.HasFace(f) {
		panic(fmt.Sprintf("mesh: there is no face %d", f))
	}
	r := d.runs.At(int(f))
	d.retired = append(d.retired, r)
	d.stale = true
	return r
}

// Commit returns the edited mesh, with its measures brought up to date. The draft can go on from there.
func (d *Draft) Commit() *Mesh {
	d.unlinkRetired()
	d.unmarkLostEdges()
	change := d.changeFrom(&d.base.columns)
	if d.HasNormals() && !d.keepsNormals {
		d.dropStaleNormals(change.faces)
	}
	m := &Mesh{columns: d.columns, family: d.base.family, lineage: d.lineage, shapes: d.base.shapes}
	m.measureFrom(d.base, change)
	m.overlapFreeAncestor.Store(d.base.lastOverlapFree())
	m.census.Store(d.base.census.Load())
	*d = *m.Edit()
	return m
}

// unlinkRetired walks each vertex's list once, however many of its corners went.
func (d *Draft) unlinkRetired() {
	verts := make([]Vert, 0, 4*len(d.retired))
	for _, r := range d.retired {
		for i := range Corner(r.size) {
			verts = append(verts, d.VertOf(r.first+i))
		}
	}
	for _, v := range sorted.Set(verts) {
		l := d.live(d.heads.At(int(v)))
		d.heads.Put(&d.base.heads, int(v), l)
		for l != 0 {
			next := d.after(l)
			d.nextAtVert.Put(&d.base.nextAtVert, int(l.corner()), next)
			l = next
		}
	}
	d.stale = false
}

// unmarkLostEdges forgets what the edges carried that no face has any more.
func (d *Draft) unmarkLostEdges() {
	if !d.HasMarkedEdges() {
		return
	}
	for _, r := range d.retired {
		for c := r.first; c < r.end(); c++ {
			e := EdgeOf(d.VertOf(c), d.VertOf(r.next(c)))
			if d.EdgeData(e) != (EdgeData{}) && !d.HasEdge(e) {
				d.SetEdgeData(e, EdgeData{})
			}
		}
	}
}
