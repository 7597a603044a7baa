package shape

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type extrudeParams struct {
	Distance  float64      `default:"0.5" unit:"length" means:"signed" help:"how far out; negative cuts in"`
	Each      bool         `help:"extrude every face by itself"`
	Direction *mgl64.Vec3  `unit:"direction" help:"the way to go; along the normal if not given"`
	Normals   bool         `help:"move each face along its own normal, to an even thickness"`
	Through   bool         `means:"through" help:"go all the way through the object, in the direction of the distance's sign"`
	Snap      []mgl64.Vec3 `arg:"pointed" unit:"length" means:"snap" help:"what a drag snapped from and to, and the ways that it could go"`
	Both      bool         `means:"option" help:"go half the distance each way"`
	Taper     float64      `min:"-80" max:"80" unit:"angle" means:"option" help:"how far the walls lean in"`
	Combine   string       `default:"auto" choices:"auto,join,cut,new" means:"combine" help:"what to do with the solid; auto cuts where it goes in, and else joins"`
	Keep      bool         `means:"option" help:"leave the sketch in the scene"`
}

func init() {
	ops.Register(ops.Op[extrudeParams]{
		Name:    "extrude",
		Doc:     "Pull the selected faces out, with walls behind them, or draw faces out of open edges or vertices.",
		Group:   "Shape",
		Icon:    "arrow-up-from-line",
		Aliases: []string{"push", "pull", "pad", "pocket"},
		Fits:    ops.Fits{Faces: 9, Wall: 9, Object: 7, Sketch: 9},
		Pinned:  true,
		Verb:    "extruded",
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Keeps:   ops.Closed,
		Run:     extrudeFaces,
	})
}

func extrudeFaces(c *ops.Context, p extrudeParams) error {
	if p.Distance == 0 {
		return errors.New("a distance of 0 would make walls with no area")
	}
	var direction mgl64.Vec3
	if p.Direction != nil {
		direction = *p.Direction
	}
	if c.Selection().Mode() == scene.EdgeMode {
		return c.Reshape(c.Elements(scene.EdgeMode), func(m *editor.Mesh) error {
			far, err := extrude.Edges(kit.Draft(m), m.SelectedEdges(), p.Distance, direction)
			m.Leave(scene.EdgeMode, scene.Part{Edges: far})
			return err
		})
	}
	if c.Selection().Mode() == scene.VertexMode {
		return extrudeVertices(c, p.Distance, direction)
	}
	if p.Both || p.Taper != 0 || p.Combine != "auto" || isOnSketch(c) {
		return eachProfile(c, func(profile kit.Profile) error { return extrudeProfile(c, profile, p) })
	}
	for _, part := range c.Faces() {
		if err := refuseOversizeWalls(c.Object(part.Object).Mesh, part.Faces, p.Each); err != nil {
			return err
		}
		options := extrude.Options{
			Distance: p.Distance, Each: p.Each, Normals: p.Normals, Direction: direction, ToWorld: c.World(part.Object),
		}
		if p.Through && p.Direction == nil && !lookOneWay(c.Object(part.Object).Mesh, part.Faces) {
			return errors.New("to go through, the faces must look one way, or be given a direction")
		}
		if p.Through {
			options.Distance = throughDistance(c.Object(part.Object).Mesh, part.Faces, options)
		}
		m, err := extrude.Faces(c.Object(part.Object).Mesh, part.Faces, options)
		if err != nil {
			return err
		}
		if err := setExtruded(c, part, m, options); err != nil {
			return err
		}
	}
	return nil
}

func extrudeVertices(c *ops.Context, distance float64, direction mgl64.Vec3) error {
	return c.Reshape(c.Elements(scene.VertexMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		var tips []mesh.Vert
		for _, v := range m.SelectedVertices() {
			tip, err := extrude.Vertex(e, v, distance, direction)
			if err != nil {
				return err
			}
			tips = append(tips, tip)
			e.Restart(e.Commit()) // since the next may share an edge with it
		}
		m.Leave(scene.VertexMode, scene.Part{Verts: tips})
		return nil
	})
}

// refuseOversizeWalls counts a wall for each side of each face. Whole regions have walls only along their outlines.
func refuseOversizeWalls(m *mesh.Mesh, faces []mesh.Face, each bool) error {
	if !each {
		return nil
	}
	walls := 0
	for _, f := range faces {
		walls += m.FaceSize(f)
	}
	return kit.RefuseOversize(float64(walls), kit.EditedFace.On(m))
}

func lookOneWay(m *mesh.Mesh, faces []mesh.Face) bool {
	return !slices.ContainsFunc(faces, func(f mesh.Face) bool { return m.Normal(f).Dot(m.Normal(faces[0])) < 0.999 })
}

// throughDistance takes some faces past the far side of their object when they cut, and level with it when they add. If
// nothing lies that way, it is the distance that was given.
func throughDistance(m *mesh.Mesh, faces []mesh.Face, options extrude.Options) float64 {
	const overshoot = 1.01
	way := options.Direction
	if way == (mgl64.Vec3{}) {
		way = geom.AreaMap(&options.ToWorld).Mul3x1(m.VectorArea(faces[0]))
	}
	way = geom.Unit(way).Mul(math.Copysign(1, options.Distance))
	heightOf := func(v mesh.Vert) float64 { return geom.Direction(&options.ToWorld, m.Position(v)).Dot(way) }
	start, end := math.Inf(1), math.Inf(-1)
	for _, v := range (scene.Part{Faces: faces}).Vertices(m) {
		start = min(start, heightOf(v))
	}
	for v := range m.Verts() {
		end = max(end, heightOf(v))
	}
	reach := end - start
	if reach <= 1e-9*math.Abs(options.Distance) {
		return options.Distance
	}
	if !isOutward(m, faces, options) {
		reach *= overshoot
	}
	return math.Copysign(reach, options.Distance)
}
