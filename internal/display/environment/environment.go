// Package environment is the light that falls on a material from all round, blurred ahead for each roughness.
package environment

import (
	"math"
	"math/bits"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
)

type vec = mgl64.Vec3

// Environment never changes.
type Environment struct {
	Name string // or the path of its file
	// IsStudio marks one that turns with the camera, and beside which the lamps still shine a little.
	IsStudio bool
	// Levels are panoramas, each half the size of the one before. They are worked out when first asked for. The last is
	// the light on a matt surface.
	Levels func() []*picture.Light
}

// These go with roughnessToLevel in shaders/environment.glsl.
const width, levels = 512, 5

func roughnessOf(level int) float64 { return math.Pow(float64(level)/(levels-1), 1.5) }

// New makes one from the light that comes from each direction.
func New(name string, light func(toward vec) vec) *Environment {
	return &Environment{Name: name, Levels: sync.OnceValue(func() []*picture.Light {
		return blurred(paint(width, light))
	})}
}

// FromPanorama makes one from a picture of all the longitudes and latitudes, whose middle lies along x.
func FromPanorama(name string, panorama *picture.Light) *Environment {
	for panorama.Width >= 2*width {
		panorama = halved(panorama)
	}
	return New(name, func(toward vec) vec { return sample(panorama, toward) })
}

func paint(width int, light func(toward vec) vec) *picture.Light {
	l := &picture.Light{Width: width, Height: width / 2, Pixels: make([][3]float32, width*width/2)}
	parallel.Ranges(len(l.Pixels), width, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			sinAround, cosAround := math.Sincos(2 * math.Pi * ((float64(i%width)+0.5)/float64(width) - 0.5))
			sinDown, cosDown := math.Sincos(math.Pi * (float64(i/width) + 0.5) / float64(l.Height))
			l.Pixels[i] = geom.Singles(light(vec{sinDown * cosAround, cosDown, sinDown * sinAround}))
		}
	})
	return l
}

// at wraps round the longitudes.
func at(l *picture.Light, x, y int) vec {
	return geom.Doubles(l.Pixels[min(max(y, 0), l.Height-1)*l.Width+(x+l.Width)%l.Width])
}

func sample(l *picture.Light, toward vec) vec {
	x := (math.Atan2(toward[2], toward[0])/(2*math.Pi)+0.5)*float64(l.Width) - 0.5
	y := math.Acos(mgl64.Clamp(toward[1], -1, 1))/math.Pi*float64(l.Height) - 0.5
	left, top := math.Floor(x), math.Floor(y)
	row := func(y int) vec { return geom.Lerp(at(l, int(left), y), at(l, int(left)+1, y), x-left) }
	return geom.Lerp(row(int(top)), row(int(top)+1), y-top)
}

func halved(l *picture.Light) *picture.Light {
	half := &picture.Light{Width: max(1, l.Width/2), Height: max(1, l.Height/2)}
	for y := range half.Height {
		for x := range half.Width {
			sum := at(l, 2*x, 2*y).Add(at(l, 2*x+1, 2*y)).Add(at(l, 2*x, 2*y+1)).Add(at(l, 2*x+1, 2*y+1))
			half.Pixels = append(half.Pixels, geom.Singles(sum.Mul(0.25)))
		}
	}
	return half
}

// ray is one of those that a rough mirror which is looked straight at reflects, with z along its normal.
type ray struct {
	toward vec
	source *picture.Light // as coarse as the rays are far apart there
}

// raysFor samples the GGX lobe (Karis, "Real shading in Unreal Engine 4", 2013).
func raysFor(roughness float64, count int, sources []*picture.Light) (rays []ray) {
	alphaSquared := math.Pow(roughness, 4)
	const pixelAngle = 4 * math.Pi / (width * width / 2)
	for i := range count {
		u := (float64(i) + 0.5) / float64(count)
		cosSquared := (1 - u) / (1 + (alphaSquared-1)*u)
		up := 2*cosSquared - 1
		if up <= 0 {
			continue
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(bits.Reverse32(uint32(i))) / (1 << 32))
		across := math.Sqrt(1 - up*up)
		density := alphaSquared / (4 * math.Pi * math.Pow(cosSquared*(alphaSquared-1)+1, 2))
		coarseness := int(math.Round(0.5 * math.Log2(1/(float64(count)*density*pixelAngle))))
		rays = append(rays, ray{vec{across * cos, across * sin, up}, sources[min(max(coarseness, 0), len(sources)-1)]})
	}
	return rays
}

func blurred(sharp *picture.Light) []*picture.Light {
	sources := []*picture.Light{sharp}
	for len(sources) < levels {
		sources = append(sources, halved(sources[len(sources)-1]))
	}
	all := []*picture.Light{sharp}
	for level := 1; level < levels; level++ {
		rays := raysFor(roughnessOf(level), 4<<(2*level), sources)
		all = append(all, paint(width>>level, func(normal vec) (sum vec) {
			x := geom.Unit(vec{-normal[2], 0, normal[0]})
			frame := mgl64.Mat3FromCols(x, normal.Cross(x), normal)
			weight := 0.0
			for _, r := range rays {
				sum = sum.Add(sample(r.source, frame.Mul3x1(r.toward)).Mul(r.toward[2]))
				weight += r.toward[2]
			}
			return sum.Mul(1 / weight)
		}))
	}
	return all
}

// Reflected is the light that a mirror of some roughness gathers from a direction.
func (e *Environment) Reflected(toward vec, roughness float64) vec {
	level := (levels - 1) * math.Pow(roughness, 1/1.5)
	finer := min(int(level), levels-2)
	return geom.Lerp(sample(e.Levels()[finer], toward), sample(e.Levels()[finer+1], toward), level-float64(finer))
}
