package scene

import (
	"bytes"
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
)

// The fields of a stored texture.
const (
	tagTextureName wire.Tag = iota + 1
	tagTextureData
)

func init() {
	wire.Declare(wire.Kind[Texture]{
		Code: wire.TextureCode,
		Write: func(r *wire.Record, t, _ *Texture) {
			r.Text(tagTextureName, t.Name)
			r.Bytes(tagTextureData, t.Data)
		},
		Read: func(f *wire.Fields) *Texture {
			return &Texture{Name: f.Text(tagTextureName), Data: bytes.Clone(f.Bytes(tagTextureData))}
		},
	})
}

func writeMaterials(r *wire.Record, s, base *Scene) {
	var changed []int32
	s.materials.Changed(&base.materials, func(i int) { changed = append(changed, int32(i+1)) })
	wire.List(r, tagMaterials, changed, func(r *wire.Record, n int32) {
		m, _ := s.Material(n)
		r.Int(tagNumber, int(n))
		r.Text(tagMaterialName, m.Name)
		r.Floats(tagColours, slices.Concat(m.Colour[:], m.Ambient[:], m.Specular[:], m.Emissive[:])...)
		r.Floats(tagShares, m.Shininess, m.Roughness, m.Metallic, m.Opacity, m.Cutoff)
		r.Int(tagAlpha, int(m.Alpha))
		r.Bool(tagTwoSided, m.TwoSided)
		wire.Put(r, tagColourMap, m.ColourMap, nil)
		wire.Put(r, tagNormalMap, m.NormalMap, nil)
		wire.Put(r, tagEmissiveMap, m.EmissiveMap, nil)
	})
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
	}
}
