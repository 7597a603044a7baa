package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file shares no code with scorp's reader. It takes a file as plain JSON, since it must see what that overlooks.

type (
	value = any
	table = map[string]value
)

type file struct {
	root   table
	folder string
	chunk  []byte
	size   int // with its buffers and images
}

func load(path string) (*file, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f := &file{folder: filepath.Dir(path), size: len(text)}
	if bytes.HasPrefix(text, []byte("glTF")) {
		end := 20 + int(binary.LittleEndian.Uint32(text[12:]))
		f.chunk = text[min(len(text), end+8):]
		text = text[20:end]
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &f.root); err != nil {
		return nil, err
	}
	for _, each := range slices.Concat(tables(f.root["buffers"]), tables(f.root["images"])) {
		if uri, _ := each["uri"].(string); uri != "" && !strings.HasPrefix(uri, "data:") {
			f.size += len(f.bytesAt(uri))
		}
	}
	return f, nil
}

// unpackedSize counts the accessors that Draco holds as they would be without it.
func (f *file) unpackedSize() int {
	const floatSize = 4
	widths := map[value]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
	size := f.size
	for _, accessor := range tables(f.root["accessors"]) {
		if accessor["bufferView"] == nil && accessor["sparse"] == nil {
			size += floatSize * widths[accessor["type"]] * whole(accessor["count"])
		}
	}
	return size
}

func tables(v value) (all []table) {
	items, _ := v.([]value)
	for _, item := range items {
		all = append(all, tableOf(item))
	}
	return all
}

func tableOf(v value) table {
	t, _ := v.(table)
	return t
}

func whole(v value) int {
	x, _ := v.(float64)
	return int(x)
}

func (f *file) entry(list string, index value) table {
	if index == nil {
		return nil
	}
	return tableOf(f.root[list].([]value)[whole(index)])
}

func (f *file) bytesAt(uri string) []byte {
	if _, encoded, isInline := strings.Cut(uri, ";base64,"); isInline {
		data, _ := base64.StdEncoding.DecodeString(encoded)
		return data
	}
	name, _ := url.PathUnescape(uri)
	data, _ := os.ReadFile(filepath.Join(f.folder, name))
	return data
}

func (f *file) digestOf(image table) string {
	var data []byte
	if uri, isNamed := image["uri"].(string); isNamed {
		data = f.bytesAt(uri)
	} else {
		view := f.entry("bufferViews", image["bufferView"])
		data = f.chunk
		if uri, isNamed := f.entry("buffers", view["buffer"])["uri"].(string); isNamed {
			data = f.bytesAt(uri)
		}
		data = data[whole(view["byteOffset"]):][:whole(view["byteLength"])]
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(data))
}

// facts counts the statements that a file makes.
type facts map[string]int

// usual are what a file need not say.
var usual = []string{
	"metallicFactor=1", "roughnessFactor=1", "baseColorFactor=[1 1 1 1]", "emissiveFactor=[0 0 0]", "doubleSided=false",
	"alphaMode=OPAQUE", "name=", "pbrMetallicRoughness=map[]", "extensions=map[]", "extras=map[]",
}

// add adds each leaf of a value, with what its indices point to in their place.
func (all facts) add(f *file, path string, v value) {
	t, isTable := v.(table)
	if !isTable || len(t) == 0 {
		fact := fmt.Sprint(path, "=", v)
		if v != nil && !slices.Contains(usual, fact[strings.LastIndex(path, ".")+1:]) {
			all[fact] = 1
		}
		return
	}
	for key, child := range t {
		switch {
		case strings.Contains(path, "extras"):
		case key == "index":
			child = f.entry("textures", child)
		case key == "sampler":
			child = f.entry("samplers", child)
		case key == "source":
			image := f.entry("images", child)
			child = table{"bytes": f.digestOf(image), "name": image["name"], "extras": image["extras"]}
		case key == "light" || key == "packet":
			extension := tableOf(tableOf(f.root["extensions"])[path[strings.LastIndex(path, ".")+1:]])
			child = tables(extension[key+"s"])[whole(child)]
		}
		all.add(f, path+"."+key, child)
	}
}

func (f *file) facts() facts {
	all := facts{}
	all.add(f, "copyright", tableOf(f.root["asset"])["copyright"])
	all.add(f, "asset.extras", tableOf(f.root["asset"])["extras"])
	all.add(f, "extras", f.root["extras"])
	for _, list := range []string{"scenes", "nodes", "meshes", "skins", "animations"} {
		for _, each := range tables(f.root[list]) {
			all.add(f, list, table{"name": each["name"], "extras": each["extras"]})
		}
	}
	for _, each := range tables(f.root["cameras"]) {
		all.add(f, "camera", each)
	}
	for _, m := range tables(f.root["materials"]) {
		all.add(f, "material", asItLooks(m))
	}
	uses := map[int]int{}
	for _, n := range tables(f.root["nodes"]) {
		all["a node"]++
		all.addNode(f, n)
		if n["mesh"] != nil {
			uses[whole(n["mesh"])]++
		}
	}
	for _, count := range uses {
		all["a further use of a mesh"] += count - 1
	}
	for _, a := range tables(f.root["animations"]) {
		for _, c := range tables(a["channels"]) {
			all[fmt.Sprint("a channel of ", tableOf(c["target"])["path"])]++
		}
	}
	return all
}

// asItLooks leaves out what its mode of alpha gives no meaning.
func asItLooks(m table) table {
	if m["alphaMode"] != "MASK" {
		delete(m, "alphaCutoff")
	}
	colour, _ := tableOf(m["pbrMetallicRoughness"])["baseColorFactor"].([]value)
	if (m["alphaMode"] == nil || m["alphaMode"] == "OPAQUE") && len(colour) == 4 {
		colour[3] = 1.0
	}
	if tableOf(m["extensions"])["KHR_materials_pbrSpecularGlossiness"] != nil {
		delete(m, "pbrMetallicRoughness") // a fallback
	}
	return m
}

func (all facts) addNode(f *file, n table) {
	extensions := tableOf(n["extensions"])
	all.add(f, "node.KHR_lights_punctual", extensions["KHR_lights_punctual"])
	for _, key := range []string{"camera", "skin", "mesh"} {
		if n[key] != nil {
			all["a node with a "+key]++
		}
	}
	if moves := tableOf(tableOf(extensions["EXT_mesh_gpu_instancing"])["attributes"])["TRANSLATION"]; moves != nil {
		all["an instance"] += whole(f.entry("accessors", moves)["count"])
	}
	for _, p := range tables(f.entry("meshes", n["mesh"])["primitives"]) {
		all.add(f, "primitive.extras", p["extras"])
		if p["mode"] != nil && whole(p["mode"]) < 4 {
			all["points or lines"] = 1
			continue
		}
		of := fmt.Sprint(" of the material ", f.entry("materials", p["material"])["name"])
		if f.entry("materials", p["material"])["name"] == nil {
			of = ""
		}
		for name := range tableOf(p["attributes"]) {
			all[name] = 1
			all[name+of] = 1
		}
		for i, target := range tables(p["targets"]) {
			for name := range target {
				all[fmt.Sprint("target ", i, " of ", name)] = 1
			}
		}
		mappings := tables(tableOf(tableOf(p["extensions"])["KHR_materials_variants"])["mappings"])
		all[fmt.Sprint(len(mappings), " mappings")] = min(1, len(mappings))
	}
}

// missing allows one instance to have been edited, and so to stand apart.
func missing(before, after facts) (lost []string) {
	after["a further use of a mesh"]++
	after["an instance"]++
	for _, fact := range slices.Sorted(maps.Keys(before)) {
		if after[fact] < before[fact] {
			lost = append(lost, fmt.Sprintf("MISSING %d of %d: %s", before[fact]-after[fact], before[fact], fact))
		}
	}
	return lost
}
