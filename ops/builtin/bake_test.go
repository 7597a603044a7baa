package builtin_test

import (
	"bytes"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// The exported file is shaded as glTF's specification says, with nothing of the baker's.
func TestABakedBallShadesLikeATrueOne(t *testing.T) {
	doc := exported(t, `
high = add_sphere(levels=6)
add_sphere(levels=1)
shade("flat")
unwrap()
bake("normal", high, size=512)
export("a.glb", only="selected")`)
	p := doc.Meshes[0].Primitives[0]
	points, _ := modeler.ReadPosition(doc, doc.Accessors[p.Attributes[gltf.POSITION]], nil)
	normals, _ := modeler.ReadNormal(doc, doc.Accessors[p.Attributes[gltf.NORMAL]], nil)
	tangents, _ := modeler.ReadTangent(doc, doc.Accessors[p.Attributes[gltf.TANGENT]], nil)
	uvs, _ := modeler.ReadTextureCoord(doc, doc.Accessors[p.Attributes[gltf.TEXCOORD_0]], nil)
	indices, _ := modeler.ReadIndices(doc, doc.Accessors[*p.Indices], nil)
	file, _ := modeler.ReadBufferView(doc, doc.BufferViews[*doc.Images[0].BufferView])
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	worst := 0.0
	for i := range indices {
		var point, normal, tangent mgl64.Vec3
		var uv mgl64.Vec2
		for k, weight := range []float64{0.65, 0.25, 0.1} {
			v := indices[i/3*3+(i+k)%3]
			point = point.Add(geom.Doubles(points[v]).Mul(weight))
			normal = normal.Add(geom.Doubles(normals[v]).Mul(weight))
			tangent = tangent.Add(geom.Doubles([3]float32(tangents[v][:3])).Mul(weight))
			uv = uv.Add(mgl64.Vec2{float64(uvs[v][0]), float64(uvs[v][1])}.Mul(512 * weight))
		}
		normal = normal.Normalize()
		tangent = tangent.Normalize()
		frame := mgl64.Mat3FromCols(tangent, normal.Cross(tangent).Mul(float64(tangents[indices[i]][3])), normal)
		r, g, b, _ := img.At(int(uv[0]), int(uv[1])).RGBA()
		texel := mgl64.Vec3{float64(r), float64(g), float64(b)}.Mul(2.0 / 0xffff)
		shaded := frame.Mul3x1(texel.Sub(mgl64.Vec3{1, 1, 1}))

		along := point.Dot(normal)
		onBall := point.Add(normal.Mul(math.Sqrt(along*along-point.LenSqr()+0.25) - along))
		worst = max(worst, mgl64.RadToDeg(math.Acos(min(1, shaded.Normalize().Dot(onBall.Normalize())))))
	}
	if !(worst < 2) {
		t.Errorf("it is off by %v°", worst)
	}
	t.Logf("it is off by at most %.2f°", worst)
}

func TestBakingLeavesASharedMaterialAlone(t *testing.T) {
	s := opstest.Run(t, `
add_sphere(name="low", levels=1)
unwrap()
add_sphere(name="high", levels=3)
select_all()
set_material("clay")
assign_material("clay")
bake("occlusion", size=32)`).Scene()
	if materialOf(s, "low").OcclusionMap == nil || materialOf(s, "high").OcclusionMap != nil {
		t.Errorf("they have %+v and %+v", materialOf(s, "low"), materialOf(s, "high"))
	}
}
