package gltf

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// meshKey stands for one that can be shared by the nodes that have it.
type meshKey struct {
	mesh *mesh.Mesh
	kept string
}

// mesh writes that of an object, with a transform worked into it. joints is nil unless it is skinned.
func (w *writer) mesh(o scene.Object, baked mgl64.Mat4, joints *joints) *int {
	var morphs []scene.Morph
	if o.Animation != nil {
		morphs = o.Animation.Morphs
	}
	kept := keptOf(o).Mesh
	key := meshKey{o.Mesh, string(encode(kept)) + string(encode(morphs))}
	canShare := baked == w.scale && joints == nil
	if n, isWritten := w.meshes[key]; isWritten && canShare {
		return &n
	}
	if o.Mesh.Counts().Faces == 0 || w.err != nil {
		return nil
	}
	source := meshSource{Placed: &soup.Placed{Name: o.Name, Mesh: o.Mesh, World: baked}, joints: joints, kept: kept}
	w.err = w.prepare(&source, joints == nil && morphs == nil)
	if w.err != nil {
		return nil
	}

	out := &gltf.Mesh{Name: cmp.Or(kept.Name, o.Name)}
	own := object{}
	var names []string
	for _, m := range morphs {
		out.Weights = append(out.Weights, m.Share)
		names = append(names, m.Name)
	}
	if names != nil {
		own[targetNamesKey] = encode(names)
	}
	source.atRest = out.Weights
	w.restore(kept.owner, own, &out.Extras, &out.Extensions)
	byMaterial := map[int32][]mesh.Corner{}
	for f, t := range source.Triangles {
		n := source.FaceData(f).Material
		byMaterial[n] = append(byMaterial[n], t[:]...)
	}
	for _, n := range slices.Sorted(maps.Keys(byMaterial)) {
		out.Primitives = append(out.Primitives, w.primitive(&source, byMaterial[n], w.material(n)))
	}
	w.Meshes = append(w.Meshes, out)
	if canShare {
		w.meshes[key] = len(w.Meshes) - 1
	}
	return new(len(w.Meshes) - 1)
}

// meshSource is what the primitives of one mesh are made from.
type meshSource struct {
	*soup.Placed
	normals []mesh.Normal // by corner
	joints  *joints
	atRest  []float64 // the shares of the morph targets
	kept    keptMesh
}

// prepare keeps a solid one, and shades it. Vertices are split where their corners differ, and readers then join all
// the points that are equal. A character's points are not written where they stand, and their weights tell them apart.
func (w *writer) prepare(m *meshSource, isRigid bool) (err error) {
	if isRigid {
		err = m.KeepSolid(&untangle.Rounder{OnlyClosed: true, Progress: w.target.Progress}, w.target.Warn)
	} else {
		m.KeepClosed()
	}
	if err == nil {
		m.normals, err = surfaces.Normals(m.Mesh, m.World, w.target.Progress)
	}
	return err
}

func (w *writer) primitive(m *meshSource, corners []mesh.Corner, material writtenMaterial) *gltf.Primitive {
	var verts []vertex
	numbers := soup.NewSplitter(m.Mesh, func(c mesh.Corner, data mesh.CornerData) int {
		verts = append(verts, m.vertexAt(c, data))
		return len(verts) - 1
	})
	indices := make([]uint32, len(corners))
	for i, c := range corners {
		data := m.CornerData(c)
		if data.Normal == (mesh.Normal{}) {
			data.More = mesh.Layers(withoutTangent(layers.Set(data.More)))
		}
		data.Colour = m.Colour(c)
		data.Normal = m.normals[c]
		indices[i] = uint32(numbers.Of(c, data))
	}
	arrays := vertexArrays{meshSource: m, verts: verts, material: material}
	arrays.listLayers()
	if material.bumped >= 0 || arrays.widths[gltf.TANGENT] > 0 {
		arrays.addTangents(indices)
	}

	p := &gltf.Primitive{Material: material.number, Attributes: w.attributes(&arrays), Indices: new(w.indices(indices))}
	for target := range m.atRest {
		p.Targets = append(p.Targets, w.morphTarget(&arrays, target, p.Attributes))
	}
	w.restore(m.kept.Primitives[material.original], nil, &p.Extras, &p.Extensions)
	w.restoreMappings(p, material)
	return p
}
