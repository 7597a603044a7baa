package kit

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

// Click is what a step records of a click, so that it can be found again when earlier steps have changed.
type Click struct {
	Object string
	At     mgl64.Vec3  // in the world; it stands in if the face is gone
	Face   string      // named by its lineage
	Corner int         // of that face
	Facing *mgl64.Vec3 // the face's normal, in the object's own space
	Among  int         // how many faces the object had
	Beside []string    // the other faces at the edge or the vertex
}

// driftDegrees is how far a face may have turned before its name is taken to mean another, as when a step makes more
// sides.
const driftDegrees = 10

// Resolve returns what a click stands for in a mode.
func (click Click) Resolve(c *ops.Context, mode scene.Mode) (scene.Part, error) {
	h, err := c.Named(click.Object)
	if err != nil {
		return scene.Part{}, err
	}
	m := c.Object(h).Mesh
	var part scene.Part
	if f, trusted := click.findFace(c, h); f != mesh.NoFace {
		corner := click.findCorner(m, c.World(h), f, mode, trusted)
		part = scene.Part{
			Object: h,
			Faces:  []mesh.Face{f},
			Edges:  []mesh.Edge{m.EdgeAt(corner)},
			Verts:  []mesh.Vert{m.VertOf(corner)},
		}
	} else {
		part = nearestElement(c, h, mode, click.At)
	}
	if part.Len() == 0 {
		return part, fmt.Errorf("%s has no faces", click.Object)
	}
	if mode == scene.ObjectMode {
		part.Faces = region.Coplanar(m, part.Faces[0], mesh.MaxFaces)
	}
	return part, nil
}

// findFace goes by the name, unless the mesh has changed and that face points another way. Then it takes the nearest
// face that points the old way. trusted says that the mesh seems to be the one that was clicked.
func (click Click) findFace(c *ops.Context, h scene.Handle) (f mesh.Face, trusted bool) {
	m := c.Object(h).Mesh
	trusted = click.Facing == nil || click.Among == m.Counts().Faces
	f, named := m.FindFace(click.Face)
	if named && (trusted || m.Normal(f).Dot(geom.Unit(*click.Facing)) >= math.Cos(mgl64.DegToRad(driftDegrees))) {
		return f, trusted
	}
	if click.Facing != nil && click.Facing.Len() > 0 {
		normal := geom.AreaMap(new(c.World(h))).Mul3x1(*click.Facing)
		alike := FindFaces(c, []scene.Handle{h}, Region{Near: &click.At}, Cone{&normal, 2 * driftDegrees})[0].Faces
		if len(alike) > 0 {
			return alike[0], false
		}
	}
	if !named {
		return mesh.NoFace, false
	}
	return f, trusted
}

// findCorner finds the corner of f at which most of the same faces meet. Of several, it takes the one that was recorded
// if that can be trusted, and else the nearest.
func (click Click) findCorner(m *mesh.Mesh, world mgl64.Mat4, f mesh.Face, mode scene.Mode, trusted bool) mesh.Corner {
	var beside []mesh.Face
	for _, name := range click.Beside {
		if other, ok := m.FindFace(name); ok {
			beside = append(beside, other)
		}
	}
	var best mesh.Corner
	mostMeeting, leastDistance := -1, 0.0
	for c := range m.Corners(f) {
		element := scene.Part{Verts: []mesh.Vert{m.VertOf(c)}}
		nearest := geom.Point(&world, m.Position(m.VertOf(c)))
		if mode == scene.EdgeMode {
			element = scene.Part{Edges: []mesh.Edge{m.EdgeAt(c)}}
			end := geom.Point(&world, m.Position(m.VertOf(m.Next(c))))
			nearest = geom.ClosestOnSegment(click.At, nearest, end)
		}
		meeting := 0
		if beside != nil {
			meeting = len(sorted.Where(beside, Among(element.FacesTouched(m))))
		}
		distance := nearest.Sub(click.At).Len()
		if trusted && int(c-m.FirstCorner(f)) == click.Corner {
			distance = -1
		}
		if meeting > mostMeeting || meeting == mostMeeting && distance < leastDistance {
			best, mostMeeting, leastDistance = c, meeting, distance
		}
	}
	return best
}

func nearestElement(c *ops.Context, h scene.Handle, mode scene.Mode, at mgl64.Vec3) scene.Part {
	objects := []scene.Handle{h}
	near := Region{Near: &at}
	switch mode {
	case scene.EdgeMode:
		return FindEdges(c, objects, near, Cone{})[0]
	case scene.VertexMode:
		return FindVertices(c, objects, near)[0]
	}
	return FindFaces(c, objects, near, Cone{})[0]
}
