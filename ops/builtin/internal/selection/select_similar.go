package selection

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type similarParams struct {
	By     string  `default:"size" choices:"size,direction,sides,material" help:"what is compared"`
	Within float64 `default:"0.01" min:"0" max:"2" help:"by how much sizes may differ, as a share, or directions, in radians"`
}

// likeness measures each kind of element, as a point. Those that are near each other are similar.
type likeness struct {
	face    func(*editor.Mesh, mesh.Face) mgl64.Vec3
	edge    func(*editor.Mesh, mesh.Edge) mgl64.Vec3
	vertex  func(*editor.Mesh, mesh.Vert) mgl64.Vec3
	anyWay  bool // an edge may run either way
	isExact bool
}

func scalar[T int | int32 | float64](x T) mgl64.Vec3 { return mgl64.Vec3{float64(x)} }

func logarithm(x float64) mgl64.Vec3 { return scalar(math.Log(max(x, math.SmallestNonzeroFloat64))) }

func edgeVector(m *editor.Mesh, e mesh.Edge) mgl64.Vec3 { return m.Position(e.B).Sub(m.Position(e.A)) }

var likenesses = map[string]likeness{
	"size": {
		face: func(m *editor.Mesh, f mesh.Face) mgl64.Vec3 { return logarithm(m.Area(f)) },
		edge: func(m *editor.Mesh, e mesh.Edge) mgl64.Vec3 { return logarithm(edgeVector(m, e).Len()) },
		vertex: func(m *editor.Mesh, v mesh.Vert) mgl64.Vec3 {
			area := 0.0
			for _, f := range m.FacesAt(v) {
				area += m.Area(f)
			}
			return logarithm(area)
		},
	},
	"direction": {
		face:   (*editor.Mesh).Normal,
		edge:   func(m *editor.Mesh, e mesh.Edge) mgl64.Vec3 { return geom.Unit(edgeVector(m, e)) },
		vertex: (*editor.Mesh).VertexNormal,
		anyWay: true,
	},
	"sides": {
		face:    func(m *editor.Mesh, f mesh.Face) mgl64.Vec3 { return scalar(len(m.Corners(f))) },
		edge:    func(m *editor.Mesh, e mesh.Edge) mgl64.Vec3 { return scalar(len(m.FacesAlong(e))) },
		vertex:  func(m *editor.Mesh, v mesh.Vert) mgl64.Vec3 { return scalar(len(m.Neighbours(v))) },
		isExact: true,
	},
	"material": {
		face:    func(m *editor.Mesh, f mesh.Face) mgl64.Vec3 { return scalar(kit.Draft(m).FaceData(f).Material) },
		isExact: true,
	},
}

func init() {
	ops.Register(ops.Op[similarParams]{
		Name:   "select_similar",
		Doc:    "Select the elements of the selected objects that are like a selected one.",
		Group:  "Select",
		Icon:   "copy",
		Needs:  ops.Faces | ops.Edges | ops.Vertices,
		Traits: ops.Selects,
		Run:    selectSimilar,
	})
}

func selectSimilar(c *ops.Context, p similarParams) error {
	l := likenesses[p.By]
	within := p.Within + 1e-6
	if l.isExact {
		within = 0
	}
	switch mode := kit.ElementMode(c); {
	case mode == scene.FaceMode:
		return selectLike(c, mode, func(p *scene.Part) *[]mesh.Face { return &p.Faces }, l.face, within, false)
	case mode == scene.EdgeMode && l.edge != nil:
		return selectLike(c, mode, func(p *scene.Part) *[]mesh.Edge { return &p.Edges }, l.edge, within, l.anyWay)
	case mode == scene.VertexMode && l.vertex != nil:
		return selectLike(c, mode, func(p *scene.Part) *[]mesh.Vert { return &p.Verts }, l.vertex, within, false)
	default:
		return errors.New("only faces have a " + p.By)
	}
}

func selectLike[T mesh.Face | mesh.Edge | mesh.Vert](
	c *ops.Context, mode scene.Mode, list func(*scene.Part) *[]T, measure func(*editor.Mesh, T) mgl64.Vec3,
	within float64, anyWay bool,
) error {
	var models []mgl64.Vec3
	for _, part := range c.Selection().Parts() {
		m := editor.Open(c, part)
		for _, element := range *list(&part) {
			models = append(models, measure(m, element))
			if anyWay {
				models = append(models, measure(m, element).Mul(-1))
			}
		}
	}
	byFirst := func(model mgl64.Vec3, x float64) int { return cmp.Compare(model[0], x) }
	slices.SortFunc(models, func(a, b mgl64.Vec3) int { return byFirst(a, b[0]) })
	isLike := func(value mgl64.Vec3) bool {
		i, _ := slices.BinarySearchFunc(models, value[0]-within, byFirst)
		for ; i < len(models) && models[i][0] <= value[0]+within; i++ {
			if models[i].Sub(value).Len() <= within {
				return true
			}
		}
		return false
	}
	return reselect(c, mode, func(old *mesh.Mesh, part scene.Part) scene.Part {
		m := editor.Open(c, part)
		all := kit.Everything(old, mode)
		*list(&all) = sorted.Where(*list(&all), func(element T) bool { return isLike(measure(m, element)) })
		return all
	})
}
