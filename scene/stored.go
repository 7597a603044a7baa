package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/mesh"
)

// The fields of a stored scene.
const (
	tagBase wire.Tag = iota + 1
	tagObjects
	tagFloor
	tagNumbered
	tagStep
	tagBorn
	tagSameSelection
	tagMode
	tagParts
	tagSoftRadius
	tagFalloff
	tagUnit
	tagMaterials
	tagTolerance
	tagBySurface
	tagPresumedUnit
	tagKeptFiles
)

// The fields of each of its objects. One that is deleted has only the first.
const (
	tagHandle wire.Tag = iota + 1
	tagMesh
	tagID
	tagName
	tagParent
	tagTransform
	tagHidden
	tagLocked
	tagBone
	tagSkin
	tagAnimation
	tagDetails
	tagBody
	tagPicture
	tagData
)

// The fields of each selected part.
const (
	tagObject wire.Tag = iota + 1
	tagSameElements
	tagFaces
	tagEdges
	tagVerts
)

var edgeLayout = wire.Pairs(func(e mesh.Edge) (a, b mesh.Vert) { return e.A, e.B }, mesh.EdgeOf)

func init() {
	wire.Declare(wire.Kind[Scene]{Code: wire.SceneCode, Write: writeScene, Read: readScene})
}

func writeScene(r *wire.Record, s, base *Scene) {
	if base != nil && base.slots.Len() <= s.slots.Len() && base.Materials() <= s.Materials() {
		wire.Put(r, tagBase, base, nil)
	} else {
		base = new(Scene)
	}
	// Every slot beyond the base is stored, even an empty one, so that the size of the file bounds their number.
	handles := slices.DeleteFunc(s.Changed(base), func(h Handle) bool { return int(h) >= base.slots.Len() })
	for h := max(1, base.slots.Len()); h < s.slots.Len(); h++ {
		handles = append(handles, Handle(h))
	}
	wire.List(r, tagObjects, handles, func(r *wire.Record, h Handle) {
		var like *mesh.Mesh
		r.Int(tagHandle, int(h))
		if base.Has(h) {
			like = base.Object(h).Mesh
		}
		if s.Has(h) {
			writeObject(r, s.Object(h), like)
		}
	})
	r.Bool(tagFloor, s.floor)
	r.Floats(tagSoftRadius, s.softness.Radius)
	r.Text(tagFalloff, s.softness.Falloff)
	r.Text(tagUnit, string(s.unit))
	r.Text(tagPresumedUnit, string(s.presumed))
	putAll(r, tagKeptFiles, s.kept)
	r.Floats(tagTolerance, s.tolerance)
	r.Bool(tagBySurface, s.bySurface)
	r.Int(tagNumbered, s.numbered)
	r.Int(tagStep, s.step)
	r.Int(tagBorn, s.born)
	writeSelection(r, s.selection, base.selection)
	writeMaterials(r, s, base)
}

func writeObject(r *wire.Record, o Object, like *mesh.Mesh) {
	wire.Put(r, tagMesh, o.Mesh, like)
	r.Bytes(tagID, o.ID[:])
	r.Text(tagName, o.Name)
	r.Int(tagParent, int(o.Parent))
	r.Floats(tagTransform, o.Transform[:]...)
	r.Bool(tagHidden, o.Hidden)
	r.Bool(tagLocked, o.Locked)
	wire.Put(r, tagBone, o.Bone, nil)
	wire.Put(r, tagSkin, o.Skin, nil)
	wire.Put(r, tagAnimation, o.Animation, nil)
	wire.Put(r, tagDetails, o.Details, nil)
	wire.Put(r, tagBody, o.Body, nil)
	wire.Put(r, tagPicture, o.Picture, nil)
	wire.Put(r, tagData, o.Data, nil)
}

func writeSelection(r *wire.Record, s, base Selection) {
	if s.mode == base.mode && sorted.Identical(s.parts, base.parts) {
		r.Bool(tagSameSelection, true)
		return
	}
	r.Int(tagMode, int(s.mode))
	next := 0
	wire.List(r, tagParts, s.parts, func(r *wire.Record, p Part) {
		i := next
		next++
		if s.shares(base, i) {
			r.Bool(tagSameElements, true)
			return
		}
		r.Int(tagObject, int(p.Object))
		wire.Ints[mesh.Face]().PutArray(r, tagFaces, p.Faces)
		edgeLayout.PutArray(r, tagEdges, p.Edges)
		wire.Ints[mesh.Vert]().PutArray(r, tagVerts, p.Verts)
	})
}

func readScene(f *wire.Fields) *Scene {
	base := wire.Get[Scene](f, tagBase)
	if base == nil {
		base = new(Scene)
	}
	d := base.Edit(f.Int(tagStep, math.MaxInt32))
	d.floor = f.Bool(tagFloor)
	d.numbered = f.Int(tagNumbered, math.MaxInt32)
	d.born = f.Int(tagBorn, math.MaxInt32)
	d.softness = Softness{f.Float(tagSoftRadius), f.Text(tagFalloff)}
	d.unit = Unit(f.Text(tagUnit))
	wire.Need(d.unit == "" || d.unit.Millimetres() > 0, "the scene has no known unit")
	d.presumed = Unit(f.Text(tagPresumedUnit))
	d.kept = getAll[Kept](f, tagKeptFiles)
	d.tolerance = f.Float(tagTolerance)
	wire.Need(d.tolerance >= 0, "the tolerance is negative")
	d.bySurface = f.Bool(tagBySurface)
	var handles []Handle
	f.Each(tagObjects, func(f *wire.Fields) {
		h := Handle(f.Int(tagHandle, max(1, d.slots.Len())))
		wire.Need(h != None && (handles == nil || h > handles[len(handles)-1]), "the objects are out of order")
		handles = append(handles, h)
		d.slots.Set(&base.slots, int(h), readSlot(f))
	})
	d.reindex(handles)
	readMaterials(f, d)
	d.selection = readSelection(f, base.selection)
	s, err := d.Commit()
	if err != nil {
		wire.Need(false, err.Error())
	}
	return s
}

func readSlot(f *wire.Fields) *slot {
	m := wire.Get[mesh.Mesh](f, tagMesh)
	if m == nil {
		return nil
	}
	id, err := uuid.FromBytes(f.Bytes(tagID))
	wire.Need(err == nil, "an object has no ID")
	return &slot{Object: Object{
		ID:        id,
		Name:      f.Text(tagName),
		Parent:    Handle(f.Int(tagParent, math.MaxInt32)),
		Transform: mgl64.Mat4(f.Floats(tagTransform, 16)),
		Mesh:      m,
		Hidden:    f.Bool(tagHidden),
		Locked:    f.Bool(tagLocked),
		Bone:      wire.Get[Bone](f, tagBone),
		Skin:      wire.Get[Skin](f, tagSkin),
		Animation: wire.Get[Animation](f, tagAnimation),
		Details:   wire.Get[Details](f, tagDetails),
		Body:      wire.Get[Body](f, tagBody),
		Picture:   wire.Get[Texture](f, tagPicture),
		Data:      wire.Get[Data](f, tagData),
	}}
}

// reindex derives the names and the counts from the slots that were read into a draft.
func (d *Draft) reindex(read []Handle) {
	children := map[Handle]int{}
	for _, h := range read {
		if was := d.base.slots.At(int(h)); was != nil {
			d.releaseName(was.Name)
			d.objects--
			children[h] += was.children
			children[was.Parent]--
		}
	}
	for _, h := range read {
		if now := d.slots.At(int(h)); now != nil {
			wire.Need(d.freeName(now.Name) == now.Name, "an object's name is taken, or is not one line of text")
			d.names.Set(&d.base.names, bucket(now.Name), now.Name, h)
			d.objects++
			children[now.Parent]++
		}
	}
	for parent, count := range children {
		if count != 0 && parent != None {
			wire.Need(d.Has(parent), "an object's parent does not exist")
			d.countChild(parent, count)
		}
	}
}

func readSelection(f *wire.Fields, base Selection) Selection {
	if f.Bool(tagSameSelection) {
		return base
	}
	var parts []Part
	f.Each(tagParts, func(f *wire.Fields) {
		if len(parts) < len(base.parts) && f.Bool(tagSameElements) {
			parts = append(parts, base.parts[len(parts)])
			return
		}
		parts = append(parts, Part{
			Object: Handle(f.Int(tagObject, math.MaxInt32)),
			Faces:  wire.Ints[mesh.Face]().Array(f, tagFaces),
			Edges:  edgeLayout.Array(f, tagEdges),
			Verts:  wire.Ints[mesh.Vert]().Array(f, tagVerts),
		})
	})
	return Select(Mode(f.Int(tagMode, int(VertexMode))), parts...)
}
