package gltf

import (
	"fmt"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/words"
)

// An attribute that scorp has no use for becomes a layer of the corners, under its own name.

// tangentUV names the UV that a corner had when it got its tangent, which holds only for as long as that does.
const tangentUV = "tangent's UV"

func uvName(set int) string { return fmt.Sprint("TEXCOORD_", set) }

// morphedName is that of the layer for what a morph target adds to an attribute.
func morphedName(target int, attribute string) string { return fmt.Sprint(target, "/", attribute) }

// column is a layer of each vertex of a primitive.
type column struct {
	attribute
	name    string
	kind    layers.Kind
	isShift bool // and so need not be kept where it is zero
}

func (f *file) addColumn(verts *vertices, name, attributeName string, accessor int) {
	const mostColumns = 1024
	isVector := at(f.Accessors, accessor, "accessor").Type <= gltf.AccessorVec4
	isSkin := strings.HasPrefix(name, "JOINTS_") || strings.HasPrefix(name, "WEIGHTS_")
	if !isVector || isSkin || len(name) > layers.LongestName || len(verts.columns) == mostColumns {
		f.source.LeaveOut(fmt.Sprintf("the attribute %q", attributeName))
		return
	}
	c := column{name: name, isShift: name != attributeName}
	c.values, c.width = f.numbers(accessor, 1, 2, 3, 4)
	switch {
	case name == gltf.TANGENT:
		c.kind = layers.Tangent
	case attributeName == gltf.NORMAL || attributeName == gltf.TANGENT:
		c.kind = layers.NormalShift
	}
	verts.columns = append(verts.columns, c)
}

func (verts *vertices) packLayers() {
	if verts.columns == nil {
		return
	}
	var all []layers.Layer
	for v := range verts.corners {
		all = all[:0]
		for _, c := range verts.columns {
			l := layers.Layer{Name: c.name, Kind: c.kind, Width: c.width}
			for k := 0; k < c.width && len(c.values) >= c.width*(v+1); k++ {
				l.Values[k] = words.Single(c.of(v)[k])
			}
			if !c.isShift || l.Values != [4]float32{} {
				all = append(all, l)
			}
			uv := verts.corners[v].UV
			if c.kind == layers.Tangent {
				all = append(all, layers.Layer{Name: tangentUV, Width: 2, Values: [4]float32{uv[0], uv[1]}})
			}
		}
		verts.corners[v].More = mesh.Layers(layers.Of(all))
	}
}
