package threemf

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

const settingsLeftOut = "a slicer's modifiers and marks for support"

// buildVolumes builds the printed runs of an object's triangles, less the negative ones.
func (r *reader) buildVolumes(p *part, o *object) (*mesh.Mesh, error) {
	if o.volumes == nil {
		return r.build(p, o)
	}
	roleOf := make([]role, len(o.data.FaceSizes))
	inOrder := func(a, b volume) int { return cmp.Compare(a.first, b.first) }
	sorted := slices.SortedFunc(slices.Values(o.volumes), inOrder)
	next := 0
	for _, v := range sorted {
		for f := max(next, v.first); f <= v.last && f < len(roleOf); f++ {
			roleOf[f] = v.role
			next = f + 1
		}
	}
	if slices.Contains(roleOf, setting) {
		r.source.LeaveOut(settingsLeftOut)
	}
	solid, err := r.build(p, o.only(roleOf, printed))
	if err != nil {
		return nil, err
	}
	tool, err := r.build(p, o.only(roleOf, negative))
	if err != nil {
		return nil, err
	}
	return r.cut(solid, []boolean.Operand{{Mesh: tool, Place: mgl64.Ident4()}})
}

// only is the object with those of its triangles that have a role.
func (o *object) only(roleOf []role, wanted role) *object {
	some := &object{property: o.property, data: mesh.Data{Positions: slices.Clone(o.data.Positions)}}
	properties := soup.Extend(o.properties, len(roleOf))
	for f := range roleOf {
		if roleOf[f] == wanted {
			some.data.AddFace(o.data.Corners[3*f:][:3]...)
			some.properties = append(some.properties, properties[f])
		}
	}
	return some
}

// cutOut takes some objects out of the others, and out of the scene.
func (r *reader) cutOut(solids, negatives []scene.Handle) error {
	d := r.draft
	for _, h := range solids {
		var tools []boolean.Operand
		for _, tool := range negatives {
			place := geom.Relative(d.World(h), d.World(tool))
			tools = append(tools, boolean.Operand{Mesh: d.Object(tool).Mesh, Place: place})
		}
		m, err := r.cut(d.Object(h).Mesh, tools)
		if err != nil {
			return err
		}
		d.SetMesh(h, m)
	}
	for _, h := range slices.Backward(negatives) {
		d.Delete(h)
	}
	return nil
}

// cut mends what is not closed first, as a slicer would.
func (r *reader) cut(solid *mesh.Mesh, tools []boolean.Operand) (*mesh.Mesh, error) {
	operands := []boolean.Operand{{Mesh: solid}}
	for _, tool := range tools {
		isEmpty := tool.Mesh.Counts().Faces == 0 || solid.Counts().Faces == 0
		if !isEmpty && boxtree.Touch(new(solid.Box()), new(tool.Mesh.Box().Transformed(tool.Place))) {
			operands = append(operands, tool)
		}
	}
	if len(operands) == 1 {
		return solid, nil
	}
	for i, o := range operands {
		if o.Mesh.Counts().Closed() {
			continue
		}
		mended, _, err := repair.NewJob(r.source.Progress).Solid(o.Mesh, mgl64.Ident4())
		if errors.Is(err, repair.ErrNoVolume) {
			r.source.LeaveOut("negative volumes, where a mesh is only a sheet")
			return solid, nil
		}
		if err != nil {
			return nil, err
		}
		operands[i].Mesh = mended
	}
	result, err := boolean.Sound(boolean.Difference, operands, r.source.Progress)
	return result.Mesh, err
}
