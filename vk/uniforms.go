package vk

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/vk/internal/gpu"
)

const shadowSize = 2048

// These mirror the blocks in shaders/common.glsl.
type (
	frameUniforms struct {
		projection, toShadow                  [16]float32
		ambient, shadowTexel, orthographic, _ float32
		eyeHigh, eyeLow, section              [4]float32
		toEnvironment                         [16]float32
		environment                           [4]float32
		lights                                [view.MaxLights]lightUniforms
	}
	lightUniforms  struct{ position, direction, colour, attenuation [4]float32 }
	objectUniforms struct {
		modelView, normalView            [16]float32
		mirrored, outlined, normalLength float32
		bones, firstBone, firstRest      uint32
	}
)

func singles(m mgl64.Mat4) (out [16]float32) {
	for i, x := range m {
		out[i] = float32(x)
	}
	return out
}

func vec4(v mgl64.Vec3, w float64) [4]float32 {
	return [4]float32{float32(v[0]), float32(v[1]), float32(v[2]), float32(w)}
}

func oneIf(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// linear decodes an sRGB colour.
func linear(c color.NRGBA) [4]float32 {
	channel := func(b uint8) float32 { return float32(picture.Linear(float64(b) / 255)) }
	return [4]float32{channel(c.R), channel(c.G), channel(c.B), float32(c.A) / 255}
}

// constants fills colour and numbers in the block Draw of shaders/common.glsl.
func constants(colour [4]float32, alpha float32, numbers ...float32) (out gpu.Constants) {
	copy(out[:3], colour[:])
	copy(out[4:], numbers)
	out[3] = alpha
	return out
}

// frameUniformsOf leaves shadowTexel zero if nothing casts a shadow. bounds holds the objects.
func frameUniformsOf(stage *view.Stage, bounds mesh.Box) frameUniforms {
	v, lighting := &stage.View, &stage.Style.Lighting
	u := frameUniforms{
		projection:   singles(v.Projection),
		ambient:      float32(lighting.Ambient),
		orthographic: oneIf(v.Camera.Orthographic),
	}
	u.section = vec4(mgl64.Vec3{}, 1)
	if v.Section.Exists() {
		u.section = vec4(v.Rotation.Mul3x1(v.Section.Normal).Mul(-1), -v.Section.Height(v.Eye))
	}
	if e := stage.Style.Environment; e != nil {
		u.placeEnvironment(e.IsStudio, v, lighting)
	}
	high, low := inTwoParts(v.Eye)
	copy(u.eyeHigh[:], high[:])
	copy(u.eyeLow[:], low[:])
	for i, light := range lighting.Lights[:lighting.Count] {
		u.lights[i] = lightUniformsOf(light.InEyeSpace(v))
	}

	wantsShadows := stage.Style.Shadows && !stage.Style.Wireframe
	hasCasters := !bounds.Empty() && bounds.Size().Len() > 0
	if key := lighting.Lights[0]; wantsShadows && hasCasters && lighting.Count > 0 && key.Kind == view.Directional {
		toShadow, texel := fitShadow(v, geom.Unit(key.InEyeSpace(v).Direction), bounds)
		u.toShadow = singles(toShadow)
		u.shadowTexel = float32(texel)
	}
	return u
}

// placeEnvironment dims it as much as a set of lights dims the ambient light, and lets their lamps take its place.
func (u *frameUniforms) placeEnvironment(isStudio bool, v *view.View, lighting *view.Lighting) {
	const usualAmbient, lampsInStudio = 0.2, 0.3
	toWorld := v.Rotation.Transpose()
	strength := lighting.Ambient / usualAmbient
	lamps := max(0, 1-strength)
	if isStudio {
		toWorld = mgl64.Rotate3DY(-v.Camera.Yaw).Mul3(toWorld)
		lamps = max(lamps, lampsInStudio)
	}
	u.toEnvironment = singles(toWorld.Mat4())
	u.environment = [4]float32{float32(strength), float32(lamps)}
}

func lightUniformsOf(light view.Light) lightUniforms {
	cutoff := -2.0 // below any cosine, for a light that is no spot
	if light.Kind == view.Spot {
		cutoff = math.Cos(mgl64.DegToRad(light.Cutoff))
	}
	return lightUniforms{
		position:    vec4(light.Position, float64(oneIf(light.Kind != view.Directional))),
		direction:   vec4(geom.Unit(light.Direction), cutoff),
		colour:      vec4(light.Colour, light.Exponent),
		attenuation: vec4(light.Attenuation, 0),
	}
}

// fitShadow maps eye space to the shadow map. In depth that takes in every object. Across, it takes in only the
// surroundings of what the camera orbits if those are smaller, so that shadows stay sharp close up.
func fitShadow(v *view.View, shining mgl64.Vec3, bounds mesh.Box) (toShadow mgl64.Mat4, texel float64) {
	centre := v.ToEye(bounds.Centre())
	radius := 0.51 * bounds.Size().Len()
	middle, reach := centre, radius
	if near := 3 * v.Camera.Distance; near < radius {
		middle = v.ToEye(v.Camera.Target)
		reach = near
	}
	x := geom.Perpendicular(shining)
	y := shining.Cross(x)
	return mgl64.Mat4FromRows(
		x.Vec4(-x.Dot(middle)).Mul(1/reach),
		y.Vec4(-y.Dot(middle)).Mul(1/reach),
		shining.Mul(-1).Vec4(shining.Dot(centre)+radius).Mul(0.5/radius),
		mgl64.Vec4{0, 0, 0, 1},
	), 2 * reach / shadowSize
}

func objectUniformsOf(modelView mgl64.Mat4) objectUniforms {
	normals := geom.AreaMap(&modelView)
	// Scaled so that it fits single precision.
	largest := max(normals.Col(0).Len(), normals.Col(1).Len(), normals.Col(2).Len())
	return objectUniforms{
		modelView:  singles(modelView),
		normalView: singles(normals.Mul(1 / largest).Mat4()),
		mirrored:   oneIf(geom.Det(&modelView) < 0),
	}
}
