package gltf

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/scene"
)

const specularGlossiness = "KHR_materials_pbrSpecularGlossiness"

// convertGlossiness gives a material of specular colours and glossiness the metal and roughness that look most like it.
func (k *imageKeeper) convertGlossiness(m object) {
	if m.child("extensions")[specularGlossiness] == nil {
		return
	}
	from := m.extension(specularGlossiness)
	diffuse := member(from, "diffuseFactor", mgl64.Vec4{1, 1, 1, 1})
	specular := member(from, "specularFactor", mgl64.Vec3{1, 1, 1}).Vec4(member(from, "glossinessFactor", 1.0))
	diffuseUse, specularUse := from.child("diffuseTexture"), from.child("specularGlossinessTexture")
	pbr := object{}
	if speculars := k.decoded(specularUse); speculars != nil {
		colours, roughnesses := convertImages(k.decoded(diffuseUse), speculars, diffuse, specular)
		if len(diffuseUse) == 0 {
			diffuseUse = from.child("specularGlossinessTexture")
		}
		name := member(m, "name", "material")
		pbr["baseColorTexture"] = k.useOf(diffuseUse, name+"_colour", colours)
		pbr["metallicRoughnessTexture"] = k.useOf(specularUse, name+"_roughness", roughnesses)
	} else {
		colour, metallic := asMetal(diffuse.Vec3(), specular.Vec3())
		pbr["baseColorFactor"] = encode(colour.Vec4(diffuse[3]))
		pbr["metallicFactor"] = encode(metallic)
		pbr["roughnessFactor"] = encode(mgl64.Clamp(1-specular[3], 0, 1))
		pbr.setChild("baseColorTexture", diffuseUse)
	}
	m.setChild(pbrKey, pbr)
}

func (k *imageKeeper) decoded(use object) *image.NRGBA {
	t := k.shown(use)
	if t == nil {
		return nil
	}
	decoded, _ := picture.Decode(t.Name, t.Data)
	if decoded != nil {
		k.file.spend(len(decoded.Pix) / 64)
	}
	return decoded
}

// useOf is one like another, with a new image.
func (k *imageKeeper) useOf(like object, name string, pixels *image.NRGBA) raw {
	var b bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, pixels) // to memory
	k.add(like, &scene.Texture{Name: name, Data: b.Bytes()})
	return encode(like)
}

// add gives a use a new image, and leaves it its sampler.
func (k *keptImages) add(use object, t *scene.Texture) {
	texture := object{}
	texture.setChild("sampler", use.child("index").child("sampler"))
	if extension := imageExtensions[picture.RarerType(t.Data)]; extension != "" {
		texture.setExtension(extension, object{"source": encode(len(k.all))})
	} else {
		texture["source"] = encode(len(k.all))
	}
	use["index"] = encode(texture)
	k.all = append(k.all[:len(k.all):len(k.all)], t)
	k.owners = append(k.owners, owner{})
}

// convertImages works the factors in. The diffuse image may be nil.
func convertImages(diffuses, speculars *image.NRGBA, diffuse, specular mgl64.Vec4) (colours, rough *image.NRGBA) {
	size := speculars.Rect.Size()
	if diffuses != nil && diffuses.Rect.Dx() > size.X {
		size = diffuses.Rect.Size()
	}
	var toLinear [256]float64
	for b := range toLinear {
		toLinear[b] = picture.Linear(float64(b) / 255)
	}
	at := func(from *image.NRGBA, x, y int, factor mgl64.Vec4) mgl64.Vec4 {
		if from == nil {
			return factor
		}
		p := from.NRGBAAt(x*from.Rect.Dx()/size.X, y*from.Rect.Dy()/size.Y)
		return mgl64.Diag4(factor).Mul4x1(mgl64.Vec4{toLinear[p.R], toLinear[p.G], toLinear[p.B], float64(p.A) / 255})
	}
	set := func(in *image.NRGBA, x, y int, channels mgl64.Vec4) {
		for k, share := range channels {
			in.Pix[in.PixOffset(x, y)+k] = uint8(255*mgl64.Clamp(share, 0, 1) + 0.5)
		}
	}
	colours, rough = image.NewNRGBA(image.Rectangle{Max: size}), image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			d, s := at(diffuses, x, y, diffuse), at(speculars, x, y, specular)
			colour, metallic := asMetal(d.Vec3(), s.Vec3())
			set(colours, x, y, picture.Each(picture.SRGB, colour).Vec4(d[3]))
			set(rough, x, y, mgl64.Vec4{1, 1 - s[3], metallic, 1})
		}
	}
	return colours, rough
}

// asMetal finds how metallic a colour must be to reflect as much in each way, by brightness. With b its colour and m
// that share, the diffuse light is b(1-m)(1-f) and the specular f(1-m) + bm, where f is what plastic reflects.
func asMetal(diffuse, specular mgl64.Vec3) (colour mgl64.Vec3, metallic float64) {
	const f = 0.04
	brightness := func(c mgl64.Vec3) float64 { return math.Sqrt(0.299*c[0]*c[0] + 0.587*c[1]*c[1] + 0.114*c[2]*c[2]) }
	diffuse = diffuse.Mul((1 - max(specular[0], specular[1], specular[2])) / (1 - f))
	if s := brightness(specular); s > f {
		b := brightness(diffuse) + s - 2*f
		metallic = mgl64.Clamp((math.Sqrt(b*b+4*f*(s-f))-b)/(2*f), 0, 1)
	}
	for k := range colour {
		ofPlastic := diffuse[k] / max(1-metallic, 1e-6)
		ofMetal := (specular[k] - f*(1-metallic)) / max(metallic, 1e-6)
		colour[k] = mgl64.Clamp(ofPlastic+(ofMetal-ofPlastic)*metallic*metallic, 0, 1)
	}
	return colour, metallic
}
