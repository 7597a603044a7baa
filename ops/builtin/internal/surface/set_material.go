package surface

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type setMaterialParams struct {
	Name        string      `arg:"required,pointed" means:"material" help:"the material"`
	Colour      *mgl64.Vec3 `arg:"spread" min:"0" max:"1" unit:"colour" help:"its colour, as red, green and blue in sRGB"`
	Opacity     *float64    `min:"0" max:"1" help:"1 is solid"`
	Metallic    *float64    `min:"0" max:"1" help:"1 is a metal"`
	Roughness   *float64    `min:"0" max:"1" help:"0 is a mirror, and 1 matt"`
	Shininess   *float64    `min:"0" max:"1000" help:"roughness by another measure"`
	Specular    *mgl64.Vec3 `arg:"spread" min:"0" max:"1" unit:"colour" help:"the colour of its highlights"`
	Ambient     *mgl64.Vec3 `arg:"spread" min:"0" max:"1" unit:"colour" help:"multiplies its colour where no lamp reaches"`
	Emissive    *mgl64.Vec3 `arg:"spread" min:"0" max:"1" unit:"colour" help:"the light that it gives off"`
	TwoSided    *bool       `help:"seen from behind too"`
	Alpha       *string     `choices:"ignored,masked,blended" help:"what the alpha of its texture does"`
	Cutoff      *float64    `min:"0" max:"1" help:"the alpha under which a masked one is not there"`
	Texture     *string     `unit:"image" help:"an image of its colour; empty for none"`
	NormalMap   *string     `unit:"image" help:"an image of its bumps; empty for none"`
	EmissiveMap *string     `unit:"image" help:"an image of its light; empty for none"`

	RoughnessMap *string `unit:"image" help:"an image whose green multiplies its roughness, and whose blue how metallic it is"`
	OcclusionMap *string `unit:"image" help:"an image whose red dims the light from all round"`
	Unlit        *bool   `help:"it shows its colour as it is"`
	Nearest      *bool   `help:"the pixels of its images are sharp"`
	Wrap         *string `choices:"repeat,clamp,mirror" help:"what its images do beyond their edges"`
}

func init() {
	ops.Register(ops.Op[setMaterialParams]{
		Name:       "set_material",
		Doc:        "Make a material, or change what is given of one.",
		Group:      "Surface",
		Icon:       "palette",
		Aliases:    []string{"colour", "color", "texture"},
		Workspaces: ops.Texture,
		Unlisted:   true,
		Run:        setMaterial,
	})
}

// give stores an optional argument, if it was given.
func give[T any](to, given *T) {
	if given != nil {
		*to = *given
	}
}

func setMaterial(c *ops.Context, p setMaterialParams) error {
	n := c.FindMaterial(p.Name)
	if n == 0 {
		n = c.AddMaterial(scene.NewMaterial(p.Name))
	}
	m, _ := c.Material(n)
	giveColour(&m.Colour, p.Colour)
	giveColour(&m.Specular, p.Specular)
	giveColour(&m.Ambient, p.Ambient)
	giveColour(&m.Emissive, p.Emissive)
	give(&m.Opacity, p.Opacity)
	give(&m.Metallic, p.Metallic)
	give(&m.Cutoff, p.Cutoff)
	give(&m.TwoSided, p.TwoSided)
	if p.Roughness != nil {
		m.SetRoughness(*p.Roughness)
	} else if p.Shininess != nil {
		m.SetShininess(*p.Shininess)
	}
	if p.Alpha != nil {
		m.Alpha = scene.Alpha(slices.Index([]string{"ignored", "masked", "blended"}, *p.Alpha))
	}
	err := cmp.Or(
		giveTexture(c, &m.ColourMap, p.Texture),
		giveTexture(c, &m.NormalMap, p.NormalMap),
		giveTexture(c, &m.EmissiveMap, p.EmissiveMap),
		giveTexture(c, &m.RoughnessMap, p.RoughnessMap),
		giveTexture(c, &m.OcclusionMap, p.OcclusionMap),
	)
	if err != nil {
		return err
	}
	give(&m.Unlit, p.Unlit)
	for i := range m.Sampling {
		give(&m.Sampling[i].Nearest, p.Nearest)
		if p.Wrap != nil {
			wrap := scene.Wrap(slices.Index([]string{"repeat", "clamp", "mirror"}, *p.Wrap))
			m.Sampling[i].Wrap = [2]scene.Wrap{wrap, wrap}
		}
	}
	if p.EmissiveMap != nil && m.EmissiveMap != nil && m.Emissive == (mgl64.Vec3{}) {
		m.Emissive = mgl64.Vec3{1, 1, 1} // it multiplies the image
	}
	c.SetMaterial(n, m)
	c.Report("set the material " + m.Name)
	return nil
}

func giveColour(linear, sRGB *mgl64.Vec3) {
	if sRGB != nil {
		*linear = picture.Each(picture.Linear, *sRGB)
	}
}

func giveTexture(c *ops.Context, to **scene.Texture, path *string) (err error) {
	switch {
	case path == nil:
	case *path == "":
		*to = nil
	default:
		*to, err = readTexture(c, *path)
	}
	return err
}
