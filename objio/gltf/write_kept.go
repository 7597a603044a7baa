package gltf

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

func (w *writer) list(extension string) *list {
	if w.lists[extension] == nil {
		w.lists[extension] = new(list)
	}
	return w.lists[extension]
}

// restoreFiles writes what was kept of whole files. Of several, the first has its say where only one can.
func (w *writer) restoreFiles() {
	var root, asset, shown owner
	var copyrights []string
	for _, each := range w.scene.Inside(inside.Key{}).Kept() {
		k := each.Inside(inside.Key{})
		var kept keptFile
		_ = json.Unmarshal([]byte(k.JSON), &kept) // which the reader wrote
		w.merge(&root, kept.Root)
		w.merge(&asset, kept.Asset)
		w.merge(&shown, kept.Scene)
		if k.Copyright != "" && !slices.Contains(copyrights, k.Copyright) {
			copyrights = append(copyrights, k.Copyright)
		}
		for name, clip := range kept.Clips {
			w.keptClips[name] = clip
		}
		for _, variant := range kept.Variants {
			w.list(variants).add(encode(variant))
		}
		for _, m := range kept.Materials {
			images := keptImages{k.Images, kept.Images}
			w.spare = append(w.spare, func() { w.materialList.add(encode(w.lower(m, images))) })
		}
		for _, camera := range kept.Cameras {
			w.cameras.add(camera)
		}
		w.target.LeaveOut(kept.LeftOut...)
	}
	own := object{}
	if w.scene.Inside(inside.Key{}).PresumedUnit() == "" {
		own[unitKey] = encode(w.scene.Unit())
	}
	w.Asset.Copyright = strings.Join(copyrights, "; ")
	w.Scenes[0].Name = shown.Name
	w.restore(root, nil, &w.Extras, &w.Extensions)
	w.restore(asset, own, &w.Asset.Extras, &w.Asset.Extensions)
	w.restore(shown, nil, &w.Scenes[0].Extras, &w.Scenes[0].Extensions)
}

func (w *writer) merge(into *owner, from owner) {
	into.Name = cmp.Or(into.Name, from.Name)
	if into.Extensions == nil {
		into.Extensions = from.Extensions
	}
	if into.Extras == nil || from.Extras == nil {
		into.Extras = slices.Concat(into.Extras, from.Extras)
		return
	}
	all, more := objectOf(into.Extras), objectOf(from.Extras)
	clashes := len(all) == 0 || len(more) == 0
	for key, value := range more {
		if all[key] == nil {
			all[key] = value
		}
		clashes = clashes || string(all[key]) != string(value)
	}
	if clashes {
		w.target.LeaveOut("the extras of a later file, where an earlier one has the same keys")
	}
	if into.Extras[0] == '{' {
		into.Extras = encode(all)
	}
}

// restoreNode gives a node all that its object has besides a place and a mesh.
func (w *writer) restoreNode(number int, o scene.Object) {
	node := w.Nodes[number]
	kept := keptOf(o)
	node.Name = kept.Node.nameFor(o.Name)
	own := object{}
	if o.Body != nil {
		own[bodyKey] = encode((*body)(o.Body))
	}
	w.restore(kept.Node.owner, own, &node.Extras, &node.Extensions)
	if kept.Camera != nil {
		node.Camera = new(w.cameras.add(kept.Camera))
	}
}

// finishLists puts those that have been gathered into the document.
func (w *writer) finishLists() {
	for _, add := range w.spare {
		add()
	}
	w.Materials = w.materialList.entries
	w.Textures = w.textures.entries
	w.Samplers = w.samplers.entries
	w.Images = w.images.entries
	w.Cameras = w.cameras.entries
	for name, l := range w.lists {
		key := cmp.Or(indexed[name][0], "variants")
		addExtension(&w.Extensions, name, encode(map[string][]raw{key: l.entries}))
		w.uses(name)
	}
	slices.Sort(w.ExtensionsUsed)
}
