package surface

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"maps"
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
		Aliases:    []string{"normal map", "ambient occlusion", "high to low"},
		Fits:       ops.Fits{Objects: 8},
		Workspaces: ops.Texture,
		Pinned:     true,
		Needs:      ops.Objects,
		Keeps:      ops.Closed | ops.Volume,
		Run:        runBake,
	})
}

func runBake(c *ops.Context, p bakeParams) error {
	target, source, err := bakePair(c, p.Source)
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
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img); err != nil {
		return err
	}
	texture := &scene.Texture{Name: safefile.PlainName(name) + "_" + p.Kind + ".png", Data: file.Bytes()}
	for _, n := range ownMaterials(c, target) {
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

// bakePair takes, of two selected objects, the one with fewer triangles as the target.
func bakePair(c *ops.Context, sourceName *string) (target, source scene.Handle, err error) {
	objects := kit.SelectedObjects(c)
	slices.SortStableFunc(objects, func(a, b scene.Handle) int {
		return cmp.Compare(c.Object(a).Mesh.Counts().Triangles, c.Object(b).Mesh.Counts().Triangles)
	})
	source = objects[len(objects)-1]
	if sourceName != nil {
		if source, err = c.Named(*sourceName); err != nil {
			return 0, 0, err
		}
	}
	others := sorted.Where(objects, func(h scene.Handle) bool { return h != source })
	if len(others) > 1 {
		return 0, 0, errors.New("select one object to bake onto, and at most one to bake from")
	}
	return append(others, source)[0], source, nil
}

func placed(c *ops.Context, h scene.Handle) (p bake.Placed, err error) {
	o := c.Object(h)
	p = bake.Placed{Mesh: o.Mesh, World: c.World(h)}
	if o.Mesh.Counts().Faces == 0 {
		return p, errors.New(o.Name + " has no faces")
	}
	if levels := live.Of(o).Levels; levels > 0 {
		p.Mesh, err = live.Smooth(o.Mesh, levels)
	}
	return p, err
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

func materialsOf(m *mesh.Mesh) []int32 {
	used := map[int32]bool{}
	for f := range m.Faces() {
		used[m.FaceData(f).Material] = true
	}
	return slices.Sorted(maps.Keys(used))
}

func paintsOf(c *ops.Context, h scene.Handle) (paints map[int32]bake.Paint, err error) {
	paints = map[int32]bake.Paint{}
	for _, n := range materialsOf(c.Object(h).Mesh) {
		m, exists := c.Material(n)
		if !exists {
			continue
		}
		paint := bake.Paint{Colour: m.Colour}
		if t := m.ColourMap; t != nil && t.Data != nil && !picture.IsSealed(t.Data) {
			if paint.Texture, err = picture.Decode(t.Name, t.Data); err != nil {
				return nil, fmt.Errorf("%s: %w", t.Name, err)
			}
		}
		paints[n] = paint
	}
	return paints, nil
}

// ownMaterials gives each face of an object a material that no other object has, and lists them.
func ownMaterials(c *ops.Context, h scene.Handle) []int32 {
	o := c.Object(h)
	existing := c.Materials()
	isShared := map[int32]bool{0: true}
	for other, each := range c.Objects() {
		if other != h && each.Mesh.HasFaceData() {
			for _, n := range materialsOf(each.Mesh) {
				isShared[n] = true
			}
		}
	}
	d := o.Mesh.Edit()
	copies := map[int32]int32{}
	for f := range o.Mesh.Faces() {
		data := o.Mesh.FaceData(f)
		if data.Material > existing {
			data.Material = 0
		}
		if !isShared[data.Material] {
			continue
		}
		if copies[data.Material] == 0 {
			m, exists := c.Material(data.Material)
			if !exists {
				m = scene.NewMaterial(o.Name)
			}
			copies[data.Material] = c.AddMaterial(m)
		}
		data.Material = copies[data.Material]
		d.SetFaceData(f, data)
	}
	if len(copies) > 0 {
		c.SetMesh(h, d.Commit())
	}
	return materialsOf(c.Object(h).Mesh)
}
