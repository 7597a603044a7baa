package vk

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// formula is the red of a white surface, worked out in world space.
func formula(ambient float64, l view.Light, eye, p, n mgl64.Vec3) float64 {
	toLight := geom.Unit(l.Direction).Mul(-1)
	strength := l.Colour[0]
	if l.Kind != view.Directional {
		d := l.Position.Sub(p).Len()
		toLight = geom.Unit(l.Position.Sub(p))
		strength = strength / (l.Attenuation[0] + l.Attenuation[1]*d + l.Attenuation[2]*d*d)
	}
	if l.Kind == view.Spot {
		cos := -toLight.Dot(geom.Unit(l.Direction))
		strength *= math.Pow(max(cos, 0), l.Exponent)
		if math.Acos(cos) > mgl64.DegToRad(l.Cutoff) {
			strength = 0
		}
	}
	if n.Dot(toLight) <= 0 {
		return ambient
	}
	halfway := geom.Unit(toLight.Add(geom.Unit(eye.Sub(p))))
	return ambient + strength*(n.Dot(toLight)+0.12*math.Pow(n.Dot(halfway), 40))
}

// compare checks every pixel that lies on one surface, where the expected value is steady, and returns the range
// of those values.
func (s *studio) compare(
	shown *scene.Scene, tolerance float64, expected func(x, y float64) (float64, bool),
) (darkest, brightest float64) {
	s.t.Helper()
	picture := s.picture(shown)
	compared := 0
	darkest = 255
	for y := range picture.Rect.Dy() {
	pixels:
		for x := range picture.Rect.Dx() {
			want, _ := expected(float64(x)+0.5, float64(y)+0.5)
			middle, _ := s.cast(float64(x)+0.5, float64(y)+0.5)
			for _, corner := range [][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
				hit, _ := s.cast(float64(x)+corner[0], float64(y)+corner[1])
				crease := hit.Face != middle.Face && !s.frame.Style.Smooth
				near, ok := expected(float64(x)+corner[0], float64(y)+corner[1])
				if !ok || crease || math.Abs(encode(near)-encode(want)) > 2.5 {
					continue pixels
				}
			}
			if got := float64(picture.RGBAAt(x, y).R); math.Abs(got-encode(want)) > tolerance {
				s.t.Fatalf("pixel (%d, %d) is %g, want %.1f", x, y, got, encode(want))
			}
			compared++
			darkest = min(darkest, encode(want))
			brightest = max(brightest, encode(want))
		}
	}
	if compared < 1500 {
		s.t.Fatalf("only %d pixels were compared", compared)
	}
	return darkest, brightest
}

func TestEachLightMatchesItsFormula(t *testing.T) {
	place := geom.About(mgl64.Vec3{}, geom.Rotation(25, mgl64.Vec3{0, 1, 0}).Mul3(mgl64.Diag3(mgl64.Vec3{-4, 1.5, 3})))
	slab := meshtest.Scene(scene.Object{Mesh: painted(shape.Box(mgl64.Vec3{1, 1, 1}), 1, 1, 1), Transform: place})
	white := mgl64.Vec3{1, 1, 1}
	falling := mgl64.Vec3{1, 0.2, 0.3}
	for name, light := range map[string]view.Light{
		"directional": {Colour: white.Mul(0.7), Direction: mgl64.Vec3{0.3, -0.5, 1}},
		"point":       {Kind: view.Point, Colour: white, Position: mgl64.Vec3{1, 2, 2.5}, Attenuation: falling},
		"spot": {
			Kind:        view.Spot,
			Colour:      white.Mul(3),
			Position:    mgl64.Vec3{0, 4, 0},
			Direction:   mgl64.Vec3{0.1, -1, 0},
			Attenuation: falling,
			Cutoff:      22,
			Exponent:    8,
		},
		"spot on the eye": {
			Kind:        view.Spot,
			Anchor:      view.Eye,
			Colour:      white.Mul(2),
			Position:    mgl64.Vec3{0.1, 0, 0},
			Direction:   mgl64.Vec3{-0.1, 0, -1},
			Attenuation: falling,
			Cutoff:      10,
			Exponent:    20,
		},
		"turning with you": {Anchor: view.Heading, Colour: white.Mul(0.8), Direction: view.Bearing(0.7, 1).Mul(-1)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t, 160, 120)
			inWorld := light
			s.light(0.05, light)
			right, up, back := s.camera.Axes()
			if light.Anchor == view.Eye {
				toWorld := mgl64.Mat3FromCols(right, up, back)
				inWorld.Position = s.camera.Eye().Add(toWorld.Mul3x1(light.Position).Mul(7))
				inWorld.Direction = toWorld.Mul3x1(light.Direction)
				inWorld.Attenuation = mgl64.Vec3{1, 0.2 / 7, 0.3 / 49}
			} else if light.Anchor == view.Heading {
				inWorld.Direction = view.Bearing(0.6+0.7, 1).Mul(-1)
			}
			darkest, brightest := s.compare(slab, 2, func(x, y float64) (float64, bool) {
				hit, ok := s.cast(x, y)
				// A box's normals lie along its axes.
				normal := geom.Unit(geom.Direction(&place, slab.Object(1).Mesh.Normal(hit.Face)))
				return formula(0.05, inWorld, s.camera.Eye(), hit.Point, normal), ok
			})
			if brightest-darkest < 60 {
				t.Errorf("the light only ranges from %.0f to %.0f", darkest, brightest)
			}
		})
	}
}

func TestAnUnevenlyScaledSphereIsShadedAsAnEllipsoid(t *testing.T) {
	sphere := painted(shape.Octahedron(1), 1, 1, 1)
	for range 5 {
		sphere, _, _ = subdivide.Whole(sphere, subdivide.Plain, 1, nil, func(int) error { return nil })
	}
	s := newStudio(t, 200, 150)
	radii := mgl64.Vec3{-3, 1, 1.8}
	light := view.Light{Colour: mgl64.Vec3{0.8, 0.8, 0.8}, Direction: mgl64.Vec3{-1, -1, -0.3}}
	s.light(0.1, light)
	s.frame.Style.Smooth, s.frame.Style.SmoothAngle = true, 30
	ellipsoid := meshtest.Scene(scene.Object{Mesh: sphere, Transform: mgl64.Diag3(radii).Mat4()})
	s.compare(ellipsoid, 3.5, func(x, y float64) (float64, bool) {
		hit, ok := s.cast(x, y)
		var gradient mgl64.Vec3
		for k, r := range radii {
			gradient[k] = hit.Point[k] / (r * r)
		}
		return formula(0.1, light, s.camera.Eye(), hit.Point, geom.Unit(gradient)), ok
	})
}

func TestSmoothShadingKeepsEdgesOverTheLimitSharp(t *testing.T) {
	s := newStudio(t, 160, 120)
	prism := meshtest.Scene(scene.Object{Mesh: meshtest.Build(shape.Prism(6, 2, 2))})
	s.light(0.1, view.Light{Colour: mgl64.Vec3{1, 1, 1}, Direction: mgl64.Vec3{-1, -1, -0.3}})
	flat := s.picture(prism)
	s.frame.Style.Smooth, s.frame.Style.SmoothAngle = true, 59
	sharp := differing(flat, s.picture(prism), 2)
	s.frame.Style.SmoothAngle = 61
	if round := differing(flat, s.picture(prism), 2); sharp > 0 || round < 1000 {
		t.Errorf("sides 60 degrees apart change %d pixels under the limit and %d over it", sharp, round)
	}
}

func TestShadowsFallWhereARayToTheKeyLightIsBlocked(t *testing.T) {
	s := newStudio(t, 200, 150)
	light := view.Light{Colour: mgl64.Vec3{0.8, 0.8, 0.8}, Direction: mgl64.Vec3{-0.5, -1, 0.2}}
	s.light(0.1, light)
	s.frame.Style.Shadows = true
	shown := meshtest.Scene(
		scene.Object{Mesh: painted(shape.Box(mgl64.Vec3{6, 0.2, 6}), 1, 1, 1)},
		scene.Object{
			Mesh:      painted(shape.Box(mgl64.Vec3{2, 0.2, 2}), 1, 1, 1),
			Transform: mgl64.Translate3D(3, 6, -1), // out of sight
		},
	)
	darkest, _ := s.compare(shown, 2, func(x, y float64) (float64, bool) {
		hit, ok := s.cast(x, y)
		ok = ok && hit.Face == 3
		blocked := 0
		for _, beside := range []mgl64.Vec3{{0.03, 0, 0.03}, {-0.03, 0, 0.03}, {0.03, 0, -0.03}, {-0.03, 0, -0.03}} {
			toLight := s.frame.View.Ray(mgl64.Vec2{})
			toLight.Origin = hit.Point.Add(beside)
			toLight.Direction = light.Direction.Mul(-1)
			if _, hidden := pick.CastIn(s.frame.Index, toLight); hidden {
				blocked++
			}
		}
		if blocked > 0 {
			return 0.1, ok && blocked == 4
		}
		return formula(0.1, light, s.camera.Eye(), hit.Point, mgl64.Vec3{0, 1, 0}), ok
	})
	if darkest > encode(0.1) {
		t.Error("no pixel was in shadow")
	}
}

func TestBackFacesAreCulledUnlessAskedFor(t *testing.T) {
	s := newStudio(t, 80, 60)
	empty := s.picture(meshtest.Scene())
	away := meshtest.Scene(scene.Object{Mesh: meshtest.Polygon(-2, -2, -2, 2, 2, 2, 2, -2)})
	culled := differing(empty, s.picture(away), 0)
	s.frame.Style.BackFaces = true
	if shown := differing(empty, s.picture(away), 0); culled != 0 || shown < 1000 {
		t.Errorf("a face from behind covers %d pixels, and %d on demand", culled, shown)
	}
}

func TestAModelLooksTheSameAtAnySizeAndPlace(t *testing.T) {
	s := newStudio(t, 160, 120)
	s.light(0.1, view.Light{Colour: mgl64.Vec3{1, 1, 1}, Direction: mgl64.Vec3{-1, -1, -0.3}})
	s.frame.Style.Shadows = true
	shot := func(size, away float64) *scene.Scene {
		data := shape.Torus(size, 0.4*size, 24, 12)
		for i := range data.Positions {
			data.Positions[i] = data.Positions[i].Add(mgl64.Vec3{away, away, -away})
		}
		shown := meshtest.Scene(scene.Object{Mesh: meshtest.Build(data)})
		s.camera.Frame(shown.Bounds(1), 4.0/3)
		return shown
	}
	for _, s.camera.Orthographic = range []bool{false, true} {
		usual := s.picture(shot(1, 0))
		for _, c := range [][2]float64{{1e-4, 0}, {1e6, 0}, {1, 1e7}, {1e-4, 1e3}} {
			if n := differing(usual, s.picture(shot(c[0], c[1])), 3); n > 20 {
				t.Errorf("size %g at %g differs in %d pixels", c[0], c[1], n)
			}
		}
	}
}
