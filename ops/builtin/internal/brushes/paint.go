package brushes

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/brush"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type (
	paintParams struct {
		Points    []mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"stroke" help:"where the brush is dabbed"`
		Colour    mgl64.Vec3   `default:"(0.8,0.2,0.15)" min:"0" max:"1" unit:"colour" help:"red, green and blue"`
		Radius    float64      `default:"0.1" arg:"positive" unit:"length" means:"radius" symbol:"R" help:"how far it reaches"`
		Strength  float64      `default:"1" min:"0" max:"1" help:"how much each dab covers"`
		Hardness  float64      `default:"0.5" min:"0" max:"1" help:"the share of the radius before it starts to fade"`
		Onto      string       `default:"auto" choices:"auto,texture,vertices" help:"what takes the colour; auto is the texture if there are UVs"`
		Size      int          `default:"1024" min:"4" max:"8192" help:"pixels along the side of a new texture"`
		Direction *mgl64.Vec3  `arg:"pointed" unit:"direction" from:"sight" help:"if given, faces that look this way are spared"`
	}
	fillParams struct {
		Colour mgl64.Vec3  `default:"(0.8,0.2,0.15)" min:"0" max:"1" unit:"colour" help:"red, green and blue"`
		At     *mgl64.Vec3 `arg:"pointed" unit:"length" from:"stroke" help:"where to start; all of the selection if not given"`
		Angle  float64     `default:"30" min:"0" max:"180" unit:"angle" help:"the sharpest edge that it spreads over from there"`
		Onto   string      `default:"auto" choices:"auto,texture,vertices" help:"what takes the colour; auto is the texture if there are UVs"`
		Size   int         `default:"1024" min:"4" max:"8192" help:"pixels along the side of a new texture"`
	}
	colourAtParams struct {
		Point mgl64.Vec3 `arg:"required" unit:"length" help:"on or near a face"`
	}
)

func painting[P any](name, icon, doc string, run func(*ops.Context, P) error) ops.Op[P] {
	return ops.Op[P]{
		Name: name, Icon: icon, Doc: doc, Run: run,
		Group: "Surface", Verb: "painted", Aliases: []string{"vertex colour", "texture paint"},
		Workspaces: ops.Texture, Pinned: true, Fits: ops.Fits{Object: 7, Faces: 7},
		Needs: ops.Anything, Keeps: ops.Closed | ops.Volume, Traits: ops.Remembers,
	}
}

func init() {
	ops.Register(painting("paint", "brush", "Paint along a stroke, on the selected faces or objects.", paint))
	ops.Register(painting("fill_colour", "paint-bucket",
		"Colour the faces round a point, as far as the sharp edges, or else all that are selected.", fill))
	ops.RegisterQuery(ops.Query[colourAtParams, mgl64.Vec3]{
		Name: "colour_at",
		Doc:  "Give the unlit colour of the nearest point of the selected objects, or of any if none is selected.",
		Run:  colourAt,
	})
}

func paint(c *ops.Context, p paintParams) error {
	painter := newPainter(c, p.Colour, p.Onto, p.Size)
	err := eachDab(c, p.Points, func(point vec) (bool, error) {
		at, err := touchNear(c, kit.SelectedObjects(c), point, painter.meshOf)
		if err != nil {
			return false, err
		}
		dabs := []brush.Dab{{Centre: at.point, Radius: p.Radius, Strength: p.Strength, Hardness: p.Hardness}}
		if p.Direction != nil {
			dabs[0].Sight = *p.Direction
		}
		if axis, isSymmetric := live.Of(c.Object(at.object)).Axis(); isSymmetric {
			dabs = append(dabs, dabs[0].Under(new(live.Reflection(&at.World, axis))))
		}
		reachOf := func(s *nearest.Placed, mask []mesh.Face) brush.Reach { return brush.Dabbed(s, mask, dabs...) }
		return painter.apply(at.object, selectedFaces(c, at.object), reachOf)
	})
	painter.store()
	return err
}

// selectedFaces is empty unless faces are being selected.
func selectedFaces(c *ops.Context, h scene.Handle) []mesh.Face {
	for _, part := range c.Selection().Parts() {
		if part.Object == h && c.Selection().Mode() == scene.FaceMode {
			return part.Faces
		}
	}
	return nil
}

func fill(c *ops.Context, p fillParams) error {
	var parts []scene.Part
	for _, h := range kit.SelectedObjects(c) {
		parts = append(parts, scene.Part{Object: h, Faces: selectedFaces(c, h)})
	}
	if p.At != nil {
		at, err := cageNear(c, *p.At)
		if err != nil {
			return err
		}
		parts = []scene.Part{{Object: at.object, Faces: spread(c, at, p.Angle)}}
		if parts[0].Faces == nil {
			return errors.New("that face is not among the selected ones")
		}
	}
	painter := newPainter(c, p.Colour, p.Onto, p.Size)
	defer painter.store()
	for _, part := range parts {
		m := c.Object(part.Object).Mesh
		if len(part.Faces) == 0 {
			part.Faces = slices.Collect(m.Faces())
		}
		if _, err := painter.apply(part.Object, part.Faces, brush.Filled); err != nil {
			return err
		}
	}
	return nil
}

// spread lists the faces that a fill reaches from a touch, and on a symmetric object from its mirror image.
func spread(c *ops.Context, at touch, degrees float64) (faces []mesh.Face) {
	const tie = 1e-9
	e := kit.Edit(c, at.object)
	mask := selectedFaces(c, at.object)
	taken := map[mesh.Face]bool{mesh.NoFace: true}
	take := func(f mesh.Face) {
		if !taken[f] && (len(mask) == 0 || sorted.Has(mask, f)) {
			taken[f] = true
			faces = append(faces, f)
		}
	}
	take(at.triangle.Face)
	if axis, isSymmetric := live.Of(c.Object(at.object)).Axis(); isSymmetric {
		_, twin, _ := at.Closest(geom.Point(new(live.Reflection(&at.World, axis)), at.point), math.MaxFloat64)
		take(twin.Face)
	}
	for i := 0; i < len(faces); i++ {
		for corner := range at.Mesh.Corners(faces[i]) {
			other := e.FaceAcross(corner)
			if other != mesh.NoFace && e.NormalAngle(faces[i], other) <= mgl64.DegToRad(degrees)+tie {
				take(other)
			}
		}
	}
	return sorted.Set(faces)
}

func colourAt(c *ops.QueryContext, p colourAtParams) (mgl64.Vec3, error) {
	among := command.SelectedObjects(c.Scene)
	if among == nil {
		among = sorted.Where(c.Handles(), c.Visible)
	}
	at, err := touchNear(c, among, p.Point, func(h scene.Handle) (*mesh.Mesh, error) {
		seen, err := live.SeenOf(c.Object(h))
		return seen.Mesh, err
	})
	if err != nil {
		return vec{}, err
	}
	uv, tint := brush.Sample(at.Mesh, &at.triangle, at.point)
	colour := picture.Each(picture.Linear, tint)
	if m, exists := c.Material(at.Mesh.FaceData(at.triangle.Face).Material); exists {
		texel, err := texelAt(&m, uv)
		if err != nil {
			return vec{}, err
		}
		for k := range colour {
			colour[k] *= m.Colour[k] * picture.Linear(texel[k])
		}
	}
	return picture.Each(func(x float64) float64 { return math.Round(1000*picture.SRGB(x)) / 1000 }, colour), nil
}
