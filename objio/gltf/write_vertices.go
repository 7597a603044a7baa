package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/geom/tangents"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
)

// vertex is one of a primitive, in the file's space, where it was bound and with none of its morph targets.
type vertex struct {
	mesh.CornerData
	mesh.Weights
	point   [3]float32
	tangent [4]float32
}

func (m *meshSource) vertexAt(c mesh.Corner, data mesh.CornerData) vertex {
	v := vertex{CornerData: data, Weights: m.Weights(m.VertOf(c))}
	place := m.World
	unmorphed := m.Position(m.VertOf(c)).Sub(rig.Shift(v.Shifts, m.atRest))
	if m.joints != nil {
		place = place.Mul4(rig.RestToBind(m.joints.skin.Rests, v.Weights))
		v.Bones, v.Shares = m.joints.of(v.Weights)
	}
	v.point = geom.Singles(geom.Point(&place, unmorphed))
	normal := geom.Unit(geom.AreaMap(&place).Mul3x1(geom.Doubles(data.Normal)))
	v.Normal = geom.Singles(cmp.Or(normal, mgl64.Vec3{0, 1, 0})) // glTF has no normal of no length
	v.Shifts = v.Shifts.Mapped(place.Mat3())
	v.More = mesh.Layers(layers.Set(v.More).Mapped(&place))
	return v
}

// vertexArrays turns those of one primitive into attributes.
type vertexArrays struct {
	*meshSource
	verts       []vertex
	material    writtenMaterial
	widths      map[string]int // of the layers
	uvLayers    []string       // by set; empty for the UVs that scorp edits
	hasTangents bool
}

// listLayers numbers the sets of UVs with no gaps, and with scorp's own where the material looks for them.
func (a *vertexArrays) listLayers() {
	const mostSets = 32
	a.widths = map[string]int{}
	for _, v := range a.verts {
		for l := range layers.Set(v.More).All {
			a.widths[l.Name] = max(a.widths[l.Name], l.Width)
		}
	}
	own := a.material.base.set
	sets := a.material.sets
	if a.HasUVs() {
		sets = max(sets, own+1)
	}
	a.uvLayers = make([]string, sets)
	for set := range mostSets {
		if set != own && a.widths[uvName(set)] == 2 {
			a.uvLayers = append(a.uvLayers, make([]string, max(0, set+1-len(a.uvLayers)))...)
			a.uvLayers[set] = uvName(set)
		}
	}
	if a.widths[uvName(own)] == 2 { // the faces have been given a material that looks where these were
		a.uvLayers = append(a.uvLayers, uvName(own))
	}
}

// uvsOf gives the function that finds a set, as the file has it.
func (a *vertexArrays) uvsOf(set int) func(*vertex) [4]float32 {
	if set < len(a.uvLayers) && a.uvLayers[set] != "" {
		return layerOf(a.uvLayers[set], [4]float32{})
	}
	undo := a.material.base.transform.Inv()
	return func(v *vertex) [4]float32 {
		uv := undo.Mul3x1(mgl64.Vec3{float64(v.UV[0]), float64(1 - v.UV[1]), 1})
		return [4]float32{float32(uv[0]), float32(uv[1])}
	}
}

func layerOf(name string, otherwise [4]float32) func(*vertex) [4]float32 {
	return func(v *vertex) [4]float32 {
		l, found := layers.Set(v.More).Get(name)
		if !found {
			return otherwise
		}
		copy(l.Values[l.Width:], otherwise[l.Width:])
		return l.Values
	}
}

func withoutTangent(s layers.Set) layers.Set {
	if _, found := s.Get(gltf.TANGENT); !found {
		return s
	}
	all := slices.Collect(s.All)
	for i, l := range all {
		if l.Kind == layers.Tangent || l.Name == tangentUV {
			all[i].Values = [4]float32{}
		}
	}
	return layers.Of(all)
}

// givenTangent is the author's, unless the vertex has been turned or mapped anew since.
func (v *vertex) givenTangent() (t [4]float32, holds bool) {
	given, _ := layers.Set(v.More).Get(gltf.TANGENT)
	then, _ := layers.Set(v.More).Get(tangentUV)
	along := geom.Doubles([3]float32(given.Values[:3]))
	drift := math.Hypot(float64(then.Values[0]-v.UV[0]), float64(then.Values[1]-v.UV[1]))
	unit := geom.Singles(geom.Unit(along))
	t = [4]float32{unit[0], unit[1], unit[2], float32(math.Copysign(1, float64(given.Values[3])))}
	return t, along.Len() > 0.5 && drift < 1e-4
}

// addTangents splits the vertices whose corners get different ones.
func (a *vertexArrays) addTangents(indices []uint32) {
	uvOf := a.uvsOf(max(0, a.material.bumped))
	corners := make([]tangents.Vertex, len(indices))
	for c, i := range indices {
		uv := uvOf(&a.verts[i])
		upright := [2]float32{uv[0], -uv[1]}
		corners[c] = tangents.Vertex{Position: a.verts[i].point, Normal: a.verts[i].Normal, UV: upright}
	}
	type split struct {
		index   uint32
		tangent [4]float32
	}
	splits := map[split]uint32{}
	for c, t := range tangents.Of(corners) {
		v := &a.verts[indices[c]]
		if given, holds := v.givenTangent(); holds {
			t = given
		}
		v.tangent = cmp.Or(v.tangent, t)
		if v.tangent == t {
			continue
		}
		key := split{indices[c], t}
		if splits[key] == 0 {
			splits[key] = uint32(len(a.verts))
			a.verts = append(a.verts, *v)
			a.verts[splits[key]].tangent = t
		}
		indices[c] = splits[key]
	}
	a.hasTangents = true
}

func (a *vertexArrays) column(width int, of func(*vertex) [4]float32) []float32 {
	values := make([]float32, 0, width*len(a.verts))
	for i := range a.verts {
		own := of(&a.verts[i])
		values = append(values, own[:width]...)
	}
	return values
}

func widened(v [3]float32) [4]float32 { return [4]float32{v[0], v[1], v[2]} }

func linearColour(v *vertex) (colour [4]float32) {
	for k, x := range v.Colour {
		colour[k] = min(1, max(0, x))
		if k < 3 {
			colour[k] = float32(picture.Linear(float64(colour[k])))
		}
	}
	return colour
}

func (w *writer) attributes(a *vertexArrays) gltf.PrimitiveAttributes {
	const perVertex = gltf.TargetArrayBuffer
	points := a.column(3, func(v *vertex) [4]float32 { return widened(v.point) })
	all := gltf.PrimitiveAttributes{gltf.POSITION: w.bounded(points, gltf.AccessorVec3, perVertex)}
	add := func(name string, width int, of func(*vertex) [4]float32) {
		all[name] = accessor(w, a.column(width, of), vectorTypes[width], perVertex)
	}
	add(gltf.NORMAL, 3, func(v *vertex) [4]float32 { return widened(v.Normal) })
	if a.hasTangents {
		add(gltf.TANGENT, 4, func(v *vertex) [4]float32 { return v.tangent })
	}
	for set := range a.uvLayers {
		add(uvName(set), 2, a.uvsOf(set))
	}
	if a.HasColours() || a.widths["COLOR_1"] > 0 {
		add(gltf.COLOR_0, 4, linearColour)
	}
	for set := 1; a.widths[fmt.Sprint("COLOR_", set)] > 2; set++ {
		name := fmt.Sprint("COLOR_", set)
		add(name, a.widths[name], layerOf(name, [4]float32{1, 1, 1, 1}))
	}
	for _, name := range slices.Sorted(maps.Keys(a.widths)) {
		if strings.HasPrefix(name, "_") { // as those of a program's own must
			add(name, a.widths[name], layerOf(name, [4]float32{}))
		}
	}
	if a.joints != nil {
		var bones []uint16
		for _, v := range a.verts {
			bones = append(bones, v.Bones[:]...)
		}
		all[gltf.JOINTS_0] = accessor(w, bones, gltf.AccessorVec4, perVertex)
		add(gltf.WEIGHTS_0, 4, func(v *vertex) [4]float32 { return v.Shares })
	}
	return all
}

func (w *writer) morphTarget(a *vertexArrays, target int, base gltf.PrimitiveAttributes) gltf.PrimitiveAttributes {
	shifts := a.column(3, func(v *vertex) (by [4]float32) {
		for s := range v.Shifts.All {
			if int(s.Target) == target {
				return widened(s.By)
			}
		}
		return by
	})
	all := gltf.PrimitiveAttributes{gltf.POSITION: w.bounded(shifts, gltf.AccessorVec3, forShifts)}
	for _, name := range slices.Sorted(maps.Keys(base)) {
		layer := morphedName(target, name)
		if name == gltf.POSITION || a.widths[layer] == 0 && !slices.Contains(a.kept.Morphed, name) {
			continue
		}
		kind := w.Accessors[base[name]].Type
		if name == gltf.TANGENT {
			kind = gltf.AccessorVec3
		}
		all[name] = accessor(w, a.column(kind.Components(), layerOf(layer, [4]float32{})), kind, forShifts)
	}
	return all
}
