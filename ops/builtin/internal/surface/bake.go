package surface

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/bake"
	"github.com/scorp/scorp/internal/model/unwrap"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type bakeParams struct {
	Kind    string   `default:"normal" choices:"normal,occlusion,colour" help:"which map"`
	Source  *string  `means:"object" help:"the detailed object; if not given, the other selected one, or else the object itself"`
	Size    int      `default:"1024" min:"4" max:"8192" help:"pixels along the side of the map"`
	Padding int      `default:"16" min:"0" max:"256" help:"pixels by which islands are spread, so that no seams show"`
	Reach   *float64 `min:"0" unit:"length" help:"how far apart the two may be; a quarter of the object's size if not given"`
}

type occlusionParams struct {
	Size    int `default:"1024" min:"4" max:"8192" help:"pixels along the side of the map"`
	Padding int `default:"16" min:"0" max:"256" help:"pixels by which islands are spread, so that no seams show"`
}

// bakedMaps has the way in which each kind goes into a material.
var bakedMaps = map[string]struct {
	kind bake.Kind
	put  func(*scene.Material, *scene.Texture)
}{
	"normal":    {bake.Normal, func(m *scene.Material, t *scene.Texture) { m.NormalMap = t }},
	"occlusion": {bake.Occlusion, func(m *scene.Material, t *scene.Texture) { m.OcclusionMap = t }},
	"colour": {bake.Colour, func(m *scene.Material, t *scene.Texture) {
		m.ColourMap = t
		m.Colour = mgl64.Vec3{1, 1, 1}
	}},
}

func init() {
	ops.Register(ops.Op[bakeParams]{
		Name:       "bake",
		Doc:        "Paint the bumps, shade or colour of a detailed object onto the texture of the selected one.",
		Group:      "Surface",
		Icon:       "image",
		Aliases:    []string{"normal map", "high to low"},
		Fits:       ops.Fits{Objects: 8},
		Workspaces: ops.Texture,
		Pinned:     true,
		Needs:      ops.Objects,
		Keeps:      ops.Closed | ops.Volume,
		Run:        runBake,
	})
	ops.Register(ops.Op[occlusionParams]{
		Name:       "bake_occlusion",
		Doc:        "Darken the nooks of the selected object, in a texture of its own.",
		Group:      "Surface",
		Icon:       "moon",
		Aliases:    []string{"ambient occlusion", "ao"},
		Fits:       ops.Fits{Object: 5},
		Workspaces: ops.Texture,
		Pinned:     true,
		Needs:      ops.Objects,
		Keeps:      ops.Closed | ops.Volume,
		Run: func(c *ops.Context, p occlusionParams) error {
			if len(kit.SelectedObjects(c)) > 1 {
				return errors.New("select one object; bake takes a simple one and a detailed one")
			}
			return runBake(c, bakeParams{Kind: "occlusion", Size: p.Size, Padding: p.Padding})
		},
	})
}

func runBake(c *ops.Context, p bakeParams) error {
	target, source, err := kit.CoarseAndFine(c, p.Source)
	if err != nil {
		return err
	}
	name := c.Object(target).Name
	job := bake.Job{Kind: bakedMaps[p.Kind].kind, Size: p.Size, Padding: p.Padding}
	give(&job.Reach, p.Reach)
	if job.Paints, err = paintsOf(c, source); err != nil {
		return err
	}
	settleShading(c, target)
	if job.Source, err = placed(c, source); err != nil {
		return err
	}
	job.Target = job.Source
	if target != source {
		if job.Target, err = placed(c, target); err != nil {
			return err
		}
	}
	img, missed, err := job.Run(c.Progress)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	texture := &scene.Texture{Name: safefile.PlainName(name) + "_" + p.Kind + ".png", Data: picture.PNG(img)}
	for _, n := range kit.OwnMaterials(c, target) {
		m, _ := c.Material(n)
		bakedMaps[p.Kind].put(&m, texture)
		m.Sampling[slices.Index(m.Maps(), texture)] = scene.Sampling{}
		c.SetMaterial(n, m)
	}
	if missed > 0.01 {
		c.Warn(fmt.Sprintf("%.0f%% of the map found no source; a longer reach may", 100*missed))
	}
	c.Report(fmt.Sprintf("baked %s from %s", texture.Name, c.Object(source).Name))
	return nil
}

func placed(c *ops.Context, h scene.Handle) (p bake.Placed, err error) {
	o := c.Object(h)
	if o.Mesh.Counts().Faces == 0 {
		return p, errors.New(o.Name + " has no faces")
	}
	seen, err := live.SeenOf(o)
	return bake.Placed{Mesh: seen.Mesh, World: c.World(h)}, err
}

// settleShading leaves no face whose shading would be guessed, since a normal map is right for one set of normals.
func settleShading(c *ops.Context, h scene.Handle) {
	o := c.Object(h)
	if live.Of(o).Levels > 0 || !shading.IsGuessed(o.Mesh) {
		return
	}
	unshaded := sorted.Where(slices.Collect(o.Mesh.Faces()), func(f mesh.Face) bool {
		return !o.Mesh.FaceData(f).Smooth && !o.Mesh.FaceData(f).Flat
	})
	model := smoothUpTo(unwrap.SharpAngle) // since a hard edge needs a seam
	c.SetMesh(h, o.Mesh.Inside(inside.Key{}).Reshaded(unshaded, model))
}

func paintsOf(c *ops.Context, h scene.Handle) (paints map[int32]bake.Paint, err error) {
	paints = map[int32]bake.Paint{}
	for _, n := range kit.MaterialsOf(c.Object(h).Mesh) {
		m, exists := c.Material(n)
		if !exists {
			continue
		}
		paint := bake.Paint{Colour: m.Colour}
		if t := m.ColourMap; t != nil && t.Data != nil && !picture.IsSealed(t.Data) {
			if paint.Texture, err = t.Inside(inside.Key{}).Pixels(); err != nil {
				return nil, fmt.Errorf("%s: %w", t.Name, err)
			}
		}
		paints[n] = paint
	}
	return paints, nil
}
