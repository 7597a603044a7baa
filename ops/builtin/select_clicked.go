package builtin

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectClickedParams struct {
	Object string      `arg:"required,pointed" means:"object" help:"the object's name"`
	At     mgl64.Vec3  `arg:"required,pointed" unit:"length" help:"the point clicked, which stands in if the face is gone"`
	Face   string      `arg:"pointed" means:"lineage" help:"the face, named by where it came from"`
	Corner int         `arg:"pointed" min:"0" help:"the face's corner, for a vertex or the edge that leaves it"`
	Mode   string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Facing *mgl64.Vec3 `arg:"pointed" help:"the face's normal, in its object's own space"`
	Among  int         `arg:"pointed" min:"0" means:"lineage" help:"how many faces the object had; with as many, the name is trusted whichever way the face now looks"`
	Beside []string    `arg:"pointed" means:"lineage" help:"the other faces at the edge or the vertex, which count before the corner does"`
}

func init() {
	ops.Register(ops.Op[selectClickedParams]{
		Name:     "select_clicked",
		Doc:      "Select as a click does: an element in its mode, or else an object, marking the flat face that was hit.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects,
		Run:      selectClicked,
	})
}

func selectClicked(c *ops.Context, p selectClickedParams) error {
	part, err := clicked(c, c.Selection().Mode(), p)
	if err == nil {
		selectInMode(c, p.Mode, part)
	}
	return err
}

// clicked returns what a click stands for in a mode.
func clicked(c *ops.Context, mode scene.Mode, p selectClickedParams) (part scene.Part, err error) {
	h, err := c.Named(p.Object)
	if err != nil {
		return part, err
	}
	m := c.Object(h).Mesh
	f, named := m.FindFace(p.Face)
	unchanged := p.Facing == nil || p.Among == m.Counts().Faces
	if !named || !unchanged && m.Normal(f).Dot(geom.Unit(*p.Facing)) < math.Cos(mgl64.DegToRad(drift)) {
		if like := nearestFacing(c, h, p); len(like) > 0 {
			f, named, unchanged = like[0], true, false
		}
	}
	if named {
		corner := cornerOf(m, c.World(h), f, mode, p, unchanged)
		part = scene.Part{Object: h, Faces: []mesh.Face{f}, Edges: []mesh.Edge{m.EdgeAt(corner)}, Verts: []mesh.Vert{m.VertOf(corner)}}
	} else if part = nearestElement(c, h, mode, p.At); part.Len() == 0 {
		return part, fmt.Errorf("%s has no faces", p.Object)
	}
	if mode == scene.ObjectMode {
		part.Faces = region.Flat(m, part.Faces[0], mesh.MaxFaces)
	}
	return part, nil
}

// drift is how many degrees a face may have turned before its name is taken to mean another, as when a step makes more sides.
const drift = 10

func nearestFacing(c *ops.Context, h scene.Handle, p selectClickedParams) []mesh.Face {
	if p.Facing == nil || p.Facing.Len() == 0 {
		return nil
	}
	normal := geom.AreaMap(new(c.World(h))).Mul3x1(*p.Facing)
	return selectFacesParams{Normal: &normal, Near: &p.At, Within: 2 * drift}.filter().find(c, []scene.Handle{h})[0].Faces
}

// cornerOf finds the corner of f at which most of the same faces meet. Of several, it takes the one that was recorded if
// that can be trusted, and else the nearest.
func cornerOf(m *mesh.Mesh, world mgl64.Mat4, f mesh.Face, mode scene.Mode, p selectClickedParams, unchanged bool) (best mesh.Corner) {
	var beside []mesh.Face
	for _, name := range p.Beside {
		if other, ok := m.FindFace(name); ok {
			beside = append(beside, other)
		}
	}
	most, least := -1, 0.0
	for c := range m.Corners(f) {
		at := geom.Point(&world, m.Position(m.VertOf(c)))
		meeting := scene.Part{Verts: []mesh.Vert{m.VertOf(c)}}
		if mode == scene.EdgeMode {
			at = geom.ClosestOnSegment(p.At, at, geom.Point(&world, m.Position(m.VertOf(m.Next(c)))))
			meeting = scene.Part{Edges: []mesh.Edge{m.EdgeAt(c)}}
		}
		count := 0
		distance := at.Sub(p.At).Len()
		if beside != nil {
			count = len(sorted.Where(beside, among(meeting.FacesTouched(m))))
		}
		if unchanged && int(c-m.FirstCorner(f)) == p.Corner {
			distance = -1
		}
		if count > most || count == most && distance < least {
			best, most, least = c, count, distance
		}
	}
	return best
}

func nearestElement(c *ops.Context, h scene.Handle, mode scene.Mode, at mgl64.Vec3) scene.Part {
	objects := []scene.Handle{h}
	switch mode {
	case scene.EdgeMode:
		return selectEdgesParams{Near: &at}.filter().find(c, objects)[0]
	case scene.VertexMode:
		return selectVerticesParams{Near: &at}.filter().find(c, objects)[0]
	}
	return selectFacesParams{Near: &at}.filter().find(c, objects)[0]
}
