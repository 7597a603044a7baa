package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/wire"
)

// The fields of a stored material.
const (
	tagNumber wire.Tag = iota + 1
	tagMaterialName
	tagColours
	tagShares
	tagAlpha
	tagTwoSided
	tagColourMap
	tagNormalMap
	tagEmissiveMap
	tagRoughnessMap
	tagOcclusionMap
	tagSamplings
	tagUnlit
	tagGlow
	tagKept
)

// The fields of each of its samplings.
const (
	tagWrapAcross wire.Tag = iota + 1
	tagWrapUp
	tagNearest
	tagFade
	tagSecondUVs
	tagUVTransform
)

func writeMaterials(r *wire.Record, s, base *Scene) {
	var changed []int32
	s.materials.Changed(&base.materials, func(i int) { changed = append(changed, int32(i+1)) })
	wire.List(r, tagMaterials, changed, func(r *wire.Record, n int32) {
		m, _ := s.Material(n)
		was, _ := base.Material(n)
		r.Int(tagNumber, int(n))
		r.Text(tagMaterialName, m.Name)
		r.Floats(tagColours, slices.Concat(m.Colour[:], m.Ambient[:], m.Specular[:], m.Emissive[:])...)
		r.Floats(tagShares, m.Shininess, m.Roughness, m.Metallic, m.Opacity, m.Cutoff)
		r.Int(tagAlpha, int(m.Alpha))
		r.Bool(tagTwoSided, m.TwoSided)
		wire.Put(r, tagColourMap, m.ColourMap, was.ColourMap)
		wire.Put(r, tagNormalMap, m.NormalMap, nil)
		wire.Put(r, tagEmissiveMap, m.EmissiveMap, nil)
		wire.Put(r, tagRoughnessMap, m.RoughnessMap, nil)
		wire.Put(r, tagOcclusionMap, m.OcclusionMap, nil)
		if m.Sampling != (Material{}).Sampling {
			wire.List(r, tagSamplings, m.Sampling[:], writeSampling)
		}
		r.Bool(tagUnlit, m.Unlit)
		r.Floats(tagGlow, m.Glow)
		wire.Put(r, tagKept, m.Kept, nil)
	})
}

func writeSampling(r *wire.Record, s Sampling) {
	r.Int(tagWrapAcross, int(s.Wrap[0]))
	r.Int(tagWrapUp, int(s.Wrap[1]))
	r.Bool(tagNearest, s.Nearest)
	r.Floats(tagFade, s.Fade)
	r.Bool(tagSecondUVs, s.SecondUVs)
	r.Floats(tagUVTransform, s.Transform[:]...)
}

func readSamplings(f *wire.Fields) (all [5]Sampling) {
	var read []Sampling
	f.Each(tagSamplings, func(f *wire.Fields) {
		read = append(read, Sampling{
			Wrap:      [2]Wrap{Wrap(f.Int(tagWrapAcross, int(Mirror))), Wrap(f.Int(tagWrapUp, int(Mirror)))},
			Nearest:   f.Bool(tagNearest),
			Fade:      f.Float(tagFade),
			SecondUVs: f.Bool(tagSecondUVs),
			Transform: mgl64.Mat3(f.Floats(tagUVTransform, 9)),
		})
	})
	copy(all[:], read)
	return all
}

func readMaterials(f *wire.Fields, d *Draft) {
	var read []int32
	var materials []Material
	f.Each(tagMaterials, func(f *wire.Fields) {
		n := int32(f.Int(tagNumber, int(d.Materials())+1))
		wire.Need(n > 0, "a material has no number")
		if n > d.Materials() {
			d.materials.Append(&d.base.materials, new(Material))
		}
		// All the old names go first, since one step may have passed a name from one material to another.
		old := d.materials.At(int(n - 1)).Name
		d.materialNames.Set(&d.base.materialNames, bucket(old), old, 0)
		d.materials.Set(&d.base.materials, int(n-1), new(Material))
		read = append(read, n)
		materials = append(materials, readMaterial(f))
	})
	for i, n := range read {
		d.SetMaterial(n, materials[i])
	}
}

func readMaterial(f *wire.Fields) Material {
	colours := f.Floats(tagColours, 12)
	shares := f.Floats(tagShares, 5)
	return Material{
		Name:        f.Text(tagMaterialName),
		Colour:      mgl64.Vec3(colours),
		Ambient:     mgl64.Vec3(colours[3:]),
		Specular:    mgl64.Vec3(colours[6:]),
		Emissive:    mgl64.Vec3(colours[9:]),
		Shininess:   shares[0],
		Roughness:   shares[1],
		Metallic:    shares[2],
		Opacity:     shares[3],
		Cutoff:      shares[4],
		Alpha:       Alpha(f.Int(tagAlpha, int(Blended))),
		TwoSided:    f.Bool(tagTwoSided),
		ColourMap:   wire.Get[Texture](f, tagColourMap),
		NormalMap:   wire.Get[Texture](f, tagNormalMap),
		EmissiveMap: wire.Get[Texture](f, tagEmissiveMap),

		RoughnessMap: wire.Get[Texture](f, tagRoughnessMap),
		OcclusionMap: wire.Get[Texture](f, tagOcclusionMap),
		Sampling:     readSamplings(f),
		Unlit:        f.Bool(tagUnlit),
		Glow:         f.Float(tagGlow),
		Kept:         wire.Get[Kept](f, tagKept),
	}
}
