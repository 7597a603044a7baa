package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/mesh"
)

// The fields of a stored bone.
const (
	tagBoneSkeleton wire.Tag = iota + 1
	tagBoneNumber
)

// The fields of a stored skin.
const (
	tagSkinBones wire.Tag = iota + 1
	tagSkinRests
)

// The fields of a stored animation.
const (
	tagRestPose wire.Tag = iota + 1
	tagRestHidden
	tagMorphs
	tagMotions
)

// The fields of each of its morph targets.
const (
	tagMorphName wire.Tag = iota + 1
	tagMorphShare
)

// tagMotion is the one field of each entry of tagMotions.
const tagMotion wire.Tag = 1

// The fields of a stored motion. Those of its tracks follow; see trackTags.
const (
	tagClipName wire.Tag = iota + 1
	tagClipTiming
	tagFirstTrack
)

// The fields of stored levels of detail.
const (
	tagLevels wire.Tag = iota + 1
	tagDetailsBox
	tagDetailsStale
)

// The fields of each level.
const (
	tagLevelMesh wire.Tag = iota + 1
	tagLevelShare
)

func init() {
	wire.Declare(wire.Kind[Bone]{Code: wire.BoneCode, Write: writeBone, Read: readBone})
	wire.Declare(wire.Kind[Skin]{Code: wire.SkinCode, Write: writeSkin, Read: readSkin})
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

func writeBone(r *wire.Record, b, _ *Bone) {
	r.Text(tagBoneSkeleton, b.Skeleton)
	r.Int(tagBoneNumber, b.Number)
}

func readBone(f *wire.Fields) *Bone {
	return &Bone{Skeleton: f.Text(tagBoneSkeleton), Number: f.Int(tagBoneNumber, math.MaxInt32)}
}

func writeSkin(r *wire.Record, s, _ *Skin) {
	wire.Ints[Handle]().PutArray(r, tagSkinBones, s.Bones)
	matrixLayout.PutArray(r, tagSkinRests, s.Rests)
}

func readSkin(f *wire.Fields) *Skin {
	return &Skin{Bones: wire.Ints[Handle]().Array(f, tagSkinBones), Rests: matrixLayout.Array(f, tagSkinRests)}
}

func writeAnimation(r *wire.Record, a, _ *Animation) {
	rest := a.Rest
	r.Floats(tagRestPose, slices.Concat(rest.Move[:], rest.Scale[:], rest.Turn.V[:], []float64{rest.Turn.W})...)
	r.Bool(tagRestHidden, rest.Hidden)
	wire.List(r, tagMorphs, a.Morphs, func(r *wire.Record, m Morph) {
		r.Text(tagMorphName, m.Name)
		r.Floats(tagMorphShare, m.Share)
	})
	wire.List(r, tagMotions, a.Motions, func(r *wire.Record, m *Motion) { wire.Put(r, tagMotion, m, nil) })
}

func readAnimation(f *wire.Fields) *Animation {
	rest := f.Floats(tagRestPose, 10)
	a := &Animation{Rest: Posture{
		Move:   mgl64.Vec3(rest),
		Scale:  mgl64.Vec3(rest[3:]),
		Turn:   mgl64.Quat{V: mgl64.Vec3(rest[6:]), W: rest[9]},
		Hidden: f.Bool(tagRestHidden),
	}}
	f.Each(tagMorphs, func(f *wire.Fields) {
		a.Morphs = append(a.Morphs, Morph{Name: f.Text(tagMorphName), Share: f.Float(tagMorphShare)})
	})
	f.Each(tagMotions, func(f *wire.Fields) { a.Motions = append(a.Motions, wire.Get[Motion](f, tagMotion)) })
	return a
}

// trackTags gives the three fields of a motion's ith track.
func trackTags(i int) (curve, times, values wire.Tag) {
	first := tagFirstTrack + wire.Tag(3*i)
	return first, first + 1, first + 2
}

func writeMotion(r *wire.Record, m, _ *Motion) {
	r.Text(tagClipName, m.Clip.Name)
	r.Floats(tagClipTiming, m.Clip.Seconds, m.Clip.Rate)
	for i, t := range m.Tracks() {
		curve, times, values := trackTags(i)
		r.Int(curve, int(t.Curve))
		numberLayout.PutArray(r, times, t.Times)
		numberLayout.PutArray(r, values, t.Values)
	}
}

func readMotion(f *wire.Fields) *Motion {
	timing := f.Floats(tagClipTiming, 2)
	m := &Motion{Clip: Clip{Name: f.Text(tagClipName), Seconds: timing[0], Rate: timing[1]}}
	for i, t := range m.Tracks() {
		curve, times, values := trackTags(i)
		t.Curve = Curve(f.Int(curve, int(Cubic)))
		t.Times = numberLayout.Array(f, times)
		t.Values = numberLayout.Array(f, values)
	}
	return m
}

func writeDetails(r *wire.Record, d, _ *Details) {
	wire.List(r, tagLevels, d.Levels, func(r *wire.Record, l Level) {
		wire.Put(r, tagLevelMesh, l.Mesh, nil)
		r.Floats(tagLevelShare, l.Share)
	})
	r.Floats(tagDetailsBox, slices.Concat(d.Box.Min[:], d.Box.Max[:])...)
	r.Bool(tagDetailsStale, d.Stale)
}

func readDetails(f *wire.Fields) *Details {
	box := f.Floats(tagDetailsBox, 6)
	d := &Details{Box: mesh.Box{Min: mgl64.Vec3(box), Max: mgl64.Vec3(box[3:])}, Stale: f.Bool(tagDetailsStale)}
	f.Each(tagLevels, func(f *wire.Fields) {
		d.Levels = append(d.Levels, Level{Mesh: wire.Get[mesh.Mesh](f, tagLevelMesh), Share: f.Float(tagLevelShare)})
	})
	return d
}
