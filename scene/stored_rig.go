package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/mesh"
)

// The fields of these kinds are numbered as docs/scorp-file.md lists them.
func init() {
	wire.Declare(wire.Kind[Bone]{
		Code: wire.BoneCode,
		Write: func(r *wire.Record, b, _ *Bone) {
			r.Text(1, b.Skeleton)
			r.Int(2, b.Number)
		},
		Read: func(f *wire.Fields) *Bone { return &Bone{f.Text(1), f.Int(2, math.MaxInt32)} },
	})
	wire.Declare(wire.Kind[Skin]{
		Code: wire.SkinCode,
		Write: func(r *wire.Record, s, _ *Skin) {
			wire.Ints[Handle]().PutArray(r, 1, s.Bones)
			matrixLayout.PutArray(r, 2, s.Rests)
		},
		Read: func(f *wire.Fields) *Skin { return &Skin{wire.Ints[Handle]().Array(f, 1), matrixLayout.Array(f, 2)} },
	})
	wire.Declare(wire.Kind[Animation]{Code: wire.AnimationCode, Write: writeAnimation, Read: readAnimation})
	wire.Declare(wire.Kind[Motion]{Code: wire.MotionCode, Write: writeMotion, Read: readMotion})
	wire.Declare(wire.Kind[Details]{Code: wire.DetailsCode, Write: writeDetails, Read: readDetails})
}

var (
	matrixLayout = wire.Layout[mgl64.Mat4]{
		Words: 32,
		Pack:  func(m mgl64.Mat4, w []uint32) { wire.PackDoubles(m[:], w) },
		Unpack: func(w []uint32) (m mgl64.Mat4) {
			wire.UnpackDoubles(m[:], w)
			return m
		},
	}
	numberLayout = wire.Layout[float64]{
		Words: 2,
		Pack:  func(x float64, w []uint32) { wire.PackDoubles([]float64{x}, w) },
		Unpack: func(w []uint32) float64 {
			var x [1]float64
			wire.UnpackDoubles(x[:], w)
			return x[0]
		},
	}
)

func writeAnimation(r *wire.Record, a, _ *Animation) {
	r.Floats(1, slices.Concat(a.Rest.Move[:], a.Rest.Scale[:], a.Rest.Turn.V[:], []float64{a.Rest.Turn.W})...)
	r.Bool(2, a.Rest.Hidden)
	wire.List(r, 3, a.Morphs, func(r *wire.Record, m Morph) {
		r.Text(1, m.Name)
		r.Floats(2, m.Share)
	})
	wire.List(r, 4, a.Motions, func(r *wire.Record, m *Motion) { wire.Put(r, 1, m, nil) })
}

func readAnimation(f *wire.Fields) *Animation {
	rest := f.Floats(1, 10)
	a := &Animation{Rest: Posture{mgl64.Vec3(rest), mgl64.Vec3(rest[3:]), mgl64.Quat{V: mgl64.Vec3(rest[6:]), W: rest[9]}, f.Bool(2)}}
	f.Each(3, func(f *wire.Fields) { a.Morphs = append(a.Morphs, Morph{f.Text(1), f.Float(2)}) })
	f.Each(4, func(f *wire.Fields) { a.Motions = append(a.Motions, wire.Get[Motion](f, 1)) })
	return a
}

func writeMotion(r *wire.Record, m, _ *Motion) {
	r.Text(1, m.Clip.Name)
	r.Floats(2, m.Clip.Seconds, m.Clip.Rate)
	for i, t := range m.Tracks() {
		first := wire.Tag(3 + 3*i)
		r.Int(first, int(t.Curve))
		numberLayout.PutArray(r, first+1, t.Times)
		numberLayout.PutArray(r, first+2, t.Values)
	}
}

func readMotion(f *wire.Fields) *Motion {
	timing := f.Floats(2, 2)
	m := &Motion{Clip: Clip{f.Text(1), timing[0], timing[1]}}
	for i, t := range m.Tracks() {
		first := wire.Tag(3 + 3*i)
		*t = Track{Curve(f.Int(first, int(Cubic))), numberLayout.Array(f, first+1), numberLayout.Array(f, first+2)}
	}
	return m
}

func writeDetails(r *wire.Record, d, _ *Details) {
	wire.List(r, 1, d.Levels, func(r *wire.Record, l Level) {
		wire.Put(r, 1, l.Mesh, nil)
		r.Floats(2, l.Share)
	})
	r.Floats(2, slices.Concat(d.Box.Min[:], d.Box.Max[:])...)
	r.Bool(3, d.Stale)
}

func readDetails(f *wire.Fields) *Details {
	box := f.Floats(2, 6)
	d := &Details{Box: mesh.Box{Min: mgl64.Vec3(box), Max: mgl64.Vec3(box[3:])}, Stale: f.Bool(3)}
	f.Each(1, func(f *wire.Fields) { d.Levels = append(d.Levels, Level{wire.Get[mesh.Mesh](f, 1), f.Float(2)}) })
	return d
}
