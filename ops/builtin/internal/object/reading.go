package object

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type (
	objectParams struct {
		Name string `arg:"required" means:"object" help:"its name"`
	}
	raycastParams struct {
		Origin    mgl64.Vec3 `arg:"required" unit:"length" help:"where the ray starts"`
		Direction mgl64.Vec3 `arg:"required" unit:"direction" help:"the way that it goes"`
	}
	nearestParams struct {
		Point mgl64.Vec3 `arg:"required" unit:"length" help:"where to look from"`
	}
)

type objectRecord struct {
	Name                      string
	Parent                    *string
	Children                  []string
	Position, Rotation, Scale mgl64.Vec3   // relative to its parent
	Frame                     []mgl64.Vec3 // its x, y and z axes and its origin, in the world
	Hidden, Locked            bool
	Bones                     []string // of its skin
	Data                      []string // the names of its custom data
}

type materialRecord struct {
	Name                         string
	Colour, Emissive             mgl64.Vec3 // linear
	Roughness, Metallic, Opacity float64
	TwoSided                     bool
	Texture, NormalMap           *string
}

type hitRecord struct {
	Object        string
	Face          int
	Point, Normal mgl64.Vec3
	Distance      float64
}

func init() {
	ops.RegisterQuery(ops.Query[struct{}, []string]{
		Name: "objects",
		Doc:  "List the names of all objects, the oldest first.",
		Run: func(c *ops.QueryContext, _ struct{}) ([]string, error) {
			return namesOf(c.Scene, c.Handles()), nil
		},
	})
	ops.RegisterQuery(ops.Query[objectParams, objectRecord]{
		Name: "object",
		Doc:  "Give the parent, the children, the transform and the bones of an object.",
		Run:  describeObject,
	})
	ops.RegisterQuery(ops.Query[struct{}, []materialRecord]{
		Name: "materials",
		Doc:  "List the materials, with their colours and textures.",
		Run:  listMaterials,
	})
	ops.RegisterQuery(ops.Query[raycastParams, *hitRecord]{
		Name: "raycast",
		Doc:  "Give the first face along a ray, from either side, or None. It passes hidden and locked objects.",
		Run: func(c *ops.QueryContext, p raycastParams) (*hitRecord, error) {
			ray := pick.Ray{Origin: p.Origin, Direction: geom.Unit(p.Direction), BackFaces: true}
			hit, found := pick.Cast(c.Scene, ray)
			return recordOfHit(c.Scene, hit, found), nil
		},
	})
	ops.RegisterQuery(ops.Query[nearestParams, *hitRecord]{
		Name: "nearest",
		Doc:  "Give the nearest point of any face, or None. It passes hidden and locked objects.",
		Run: func(c *ops.QueryContext, p nearestParams) (*hitRecord, error) {
			hit, found := pick.Nearest(c.Scene, p.Point)
			return recordOfHit(c.Scene, hit, found), nil
		},
	})
}

func namesOf(s *scene.Scene, objects []scene.Handle) (names []string) {
	for _, h := range objects {
		if s.Has(h) {
			names = append(names, s.Object(h).Name)
		} else {
			names = append(names, "")
		}
	}
	return names
}

func describeObject(c *ops.QueryContext, p objectParams) (objectRecord, error) {
	h, err := c.Named(p.Name)
	if err != nil {
		return objectRecord{}, err
	}
	o := c.Object(h)
	pose := geom.PoseOf(o.Transform)
	r := objectRecord{
		Name: o.Name, Position: pose.Position, Rotation: pose.Rotation, Scale: pose.Scale,
		Hidden: o.Hidden, Locked: o.Locked, Data: slices.DeleteFunc(o.Data.Names(), isOwnKey),
	}
	if o.Parent != scene.None {
		r.Parent = new(c.Object(o.Parent).Name)
	}
	for _, other := range c.Objects() {
		if other.Parent == h {
			r.Children = append(r.Children, other.Name)
		}
	}
	for k := range 4 {
		r.Frame = append(r.Frame, c.World(h).Col(k).Vec3())
	}
	if o.Skin != nil {
		r.Bones = namesOf(c.Scene, o.Skin.Bones)
	}
	return r, nil
}

func listMaterials(c *ops.QueryContext, _ struct{}) (records []materialRecord, _ error) {
	nameOf := func(t *scene.Texture) *string {
		if t == nil {
			return nil
		}
		return &t.Name
	}
	for n := range c.Materials() {
		m, _ := c.Material(n + 1)
		records = append(records, materialRecord{
			Name: m.Name, Colour: m.Colour, Emissive: m.Emissive, Roughness: m.Roughness, Metallic: m.Metallic,
			Opacity: m.Opacity, TwoSided: m.TwoSided, Texture: nameOf(m.ColourMap), NormalMap: nameOf(m.NormalMap),
		})
	}
	return records, nil
}

func recordOfHit(s *scene.Scene, hit pick.Hit, found bool) *hitRecord {
	if !found {
		return nil
	}
	return &hitRecord{s.Object(hit.Object).Name, int(hit.Face), hit.Point, hit.Normal(s), hit.T}
}
