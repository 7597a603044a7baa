package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/scene"
)

// A lifted material stands by itself: each of its uses of a texture holds that texture and its sampler, and numbers its
// images in a list of its own.

// imageExtensions has the one that a texture needs, for each type of image that needs one.
var imageExtensions = map[string]string{
	picture.WebP: "EXT_texture_webp", picture.KTX2: "KHR_texture_basisu", picture.AVIF: "EXT_texture_avif",
}

// mapUses changes each use of a texture in a material, those of its extensions too. It drops one for which it gets nil.
func mapUses(o object, depth int, change func(use object) object) {
	const deepest = 6
	for _, key := range o.keys() {
		if key == "extras" || o[key][0] != '{' || depth == deepest {
			continue
		}
		child := o.child(key)
		if strings.HasSuffix(key, "Texture") && child["index"] != nil {
			o.setChild(key, change(child))
		} else {
			mapUses(child, depth+1, change)
			o[key] = encode(child)
		}
	}
}

// mapSources changes the number of each image of a texture. It drops one for which it gets a negative number.
func mapSources(texture object, change func(int) int) {
	if source := member(texture, "source", -1); source >= 0 {
		put(texture, "source", change(source), -1)
	}
	for _, name := range texture.child("extensions").keys() {
		extension := texture.extension(name)
		if source := member(extension, "source", -1); source >= 0 {
			put(extension, "source", change(source), -1)
			if extension["source"] == nil {
				extension = nil
			}
			texture.setExtension(name, extension)
		}
	}
}

// keptImages are those of some lifted materials.
type keptImages struct {
	all    []*scene.Texture
	owners []owner
}

// shown is the image of a use that can best be drawn, or nil.
func (k keptImages) shown(use object) (best *scene.Texture) {
	rank := func(t *scene.Texture) int {
		switch {
		case t == nil:
			return 0
		case t.Data == nil:
			return 1
		case picture.IsSealed(t.Data):
			return 2
		}
		return 3
	}
	mapSources(use.child("index"), func(i int) int {
		if i < len(k.all) && rank(k.all[i]) > rank(best) {
			best = k.all[i]
		}
		return i
	})
	return best
}

// imageKeeper lifts materials.
type imageKeeper struct {
	file *file
	keptImages
}

func entry(list []raw, i int, what string) object {
	if i < 0 || i >= len(list) {
		unwind.Fail(fmt.Sprintf("there is no %s %d", what, i))
	}
	return objectOf(list[i])
}

func (k *imageKeeper) lift(material int) object {
	f := k.file
	m := entry(f.Materials, material, "material")
	f.usedMaterials[material] = true
	mapUses(m, 0, func(use object) object {
		texture := entry(f.Textures, member(use, "index", -1), "texture")
		if texture["sampler"] != nil {
			texture["sampler"] = encode(entry(f.Samplers, member(texture, "sampler", -1), "sampler"))
		}
		mapSources(texture, k.number)
		use["index"] = encode(texture)
		f.spend(len(use["index"]))
		return use
	})
	m.setChild("extensions", f.resolved(m.child("extensions")))
	f.spend(len(f.Materials[material]))
	return m
}

func (k *imageKeeper) number(image int) int {
	t, kept := k.file.image(image)
	if !slices.Contains(k.all, t) {
		k.all = append(k.all, t)
		k.owners = append(k.owners, kept)
	}
	return slices.Index(k.all, t)
}

type readImage struct {
	texture *scene.Texture
	kept    owner
}

func (f *file) image(i int) (*scene.Texture, owner) {
	if known, isRead := f.images[i]; isRead {
		return known.texture, known.kept
	}
	image := entry(f.Images, i, "image")
	kept := f.keep(owner{member(image, "name", ""), image["extras"], image.child("extensions")})
	uri := member(image, "uri", "")
	data, isHeld := inline(uri)
	if image["bufferView"] != nil {
		data, _ = f.view(member(image, "bufferView", -1))
		isHeld = true
	}
	var t *scene.Texture
	if isHeld {
		t = f.source.Embedded(cmp.Or(kept.Name, fmt.Sprint("image", i)), data)
	} else {
		t = f.source.Texture(f.nameIn(uri))
	}
	f.images[i] = readImage{t, kept}
	return t, kept
}

// lower undoes lift.
func (w *writer) lower(m object, images keptImages) object {
	mapUses(m, 0, func(use object) object {
		texture := use.child("index")
		if !w.lowerTexture(texture, images) {
			return nil
		}
		use["index"] = encode(w.textures.add(encode(texture)))
		w.numbered(use.child("extensions"))
		return use
	})
	m.setChild("extensions", w.numbered(m.child("extensions")))
	return m
}

// lowerTexture reports false if it has no image left.
func (w *writer) lowerTexture(texture object, images keptImages) bool {
	written := 0
	mapSources(texture, func(i int) int {
		if i >= min(len(images.all), len(images.owners)) {
			return -1
		}
		number := w.image(images.all[i], images.owners[i])
		if number >= 0 {
			written++
		}
		return number
	})
	if written == 0 {
		return false
	}
	if texture["sampler"] != nil {
		texture["sampler"] = encode(w.samplers.add(texture["sampler"]))
	}
	for _, name := range w.numbered(texture.child("extensions")).keys() {
		isOnlySource := texture["source"] == nil && texture.extension(name)["source"] != nil
		if isOnlySource {
			w.requires(name)
		}
	}
	return true
}

// image keeps the bytes of any that glTF allows. It gives a negative number for one that is missing.
func (w *writer) image(t *scene.Texture, kept owner) int {
	if number, isWritten := w.imageNumbers[t]; isWritten {
		return number
	}
	w.imageNumbers[t] = -1
	data := t.Data
	if picture.RarerType(data) == "" {
		var err error
		if data, err = picture.Portable(t.Name, t.Data); err != nil {
			w.target.LeaveOut(fmt.Sprintf("the texture %q, which is missing", t.Name))
			return -1
		}
	}
	image := object{
		"name":       encode(cmp.Or(kept.Name, t.Name)),
		"mimeType":   encode(cmp.Or(picture.MediaType(data), picture.RarerType(data))),
		"bufferView": encode(w.view(data, 0)),
	}
	if kept.Extras != nil {
		image["extras"] = kept.Extras
	}
	image.setChild("extensions", w.numbered(kept.Extensions))
	w.imageNumbers[t] = w.images.add(encode(image))
	return w.imageNumbers[t]
}
