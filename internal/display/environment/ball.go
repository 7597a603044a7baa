package environment

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// Ball is a rough picture of a material, for a panel. It leaves out bumps and occlusion.
func (e *Environment) Ball(m scene.Material, decode func(*scene.Texture) *image.NRGBA, side int) *image.NRGBA {
	colours, glows, roughnesses := decode(m.ColourMap), decode(m.EmissiveMap), decode(m.RoughnessMap)
	ball := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x := (2*float64(i%side)+1)/float64(side) - 1
		y := 1 - (2*float64(i/side)+1)/float64(side)
		normal := vec{x, y, math.Sqrt(max(0, 1-x*x-y*y))}
		base := texel(colours, x, y)
		light := times(m.Colour, picture.Each(picture.Linear, base.Vec3()))
		rough := texel(roughnesses, x, y)
		if !m.Unlit {
			light = e.shade(light, m.Metallic*rough[2], m.Roughness*rough[1], normal)
			light = light.Add(times(m.Emissive, picture.Each(picture.Linear, texel(glows, x, y).Vec3())))
		}
		cover := mgl64.Clamp((1-math.Hypot(x, y))*float64(side)/2+0.5, 0, 1)
		if m.Transparent() {
			cover *= m.Opacity * base[3]
		} else if m.Alpha == scene.Masked && m.Opacity*base[3] < m.Cutoff {
			cover = 0
		}
		shown := picture.Each(picture.SRGB, light).Mul(255)
		pixel := color.NRGBA{uint8(shown[0]), uint8(shown[1]), uint8(shown[2]), uint8(255 * cover)}
		ball.SetNRGBA(i%side, i/side, pixel)
	}
	return ball
}

// texel is white for no image.
func texel(from *image.NRGBA, x, y float64) mgl64.Vec4 {
	if from == nil {
		return mgl64.Vec4{1, 1, 1, 1}
	}
	p := from.NRGBAAt(int((x+1)/2*float64(from.Rect.Dx())), int((1-y)/2*float64(from.Rect.Dy())))
	return mgl64.Vec4{float64(p.R), float64(p.G), float64(p.B), float64(p.A)}.Mul(1.0 / 255)
}

func times(a, b vec) vec { return vec{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

func (e *Environment) shade(colour vec, metallic, roughness float64, normal vec) vec {
	grazing := (1 - roughness) * math.Pow(1-normal[2], 5)
	specular := geom.Lerp(geom.Lerp(vec{0.04, 0.04, 0.04}, colour, metallic), vec{1, 1, 1}, grazing)
	mirrored := normal.Mul(2 * normal[2]).Sub(vec{0, 0, 1})
	diffuse := times(colour.Mul(1-metallic), e.Reflected(normal, 1))
	return diffuse.Add(times(specular, e.Reflected(mirrored, roughness)))
}
