package threemf

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

type reader struct {
	source   *objio.Source
	draft    *scene.Draft
	files    map[string]*zip.File // by key
	parts    map[string]*part
	textures map[string]*scene.Texture
	placed   int
}

// key allows for the ways in which one name can be written in a package.
func key(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.ToLower(strings.TrimLeft(strings.ReplaceAll(name, `\`, "/"), "./"))
}

func read(source *objio.Source, d *scene.Draft) error {
	data, err := source.Inside(inside.Key{}).ReadAll()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil {
		return fmt.Errorf("this is not a 3MF package, or it is cut short (%w)", err)
	}
	r := reader{
		source:   source,
		draft:    d,
		files:    map[string]*zip.File{},
		parts:    map[string]*part{},
		textures: map[string]*scene.Texture{},
	}
	for _, f := range archive.File {
		r.files[key(f.Name)] = f
	}
	path := r.modelPath()
	root, err := r.part(path)
	if err != nil {
		return err
	}
	r.readSlicerSettings(root)
	source.SetUnit(cmp.Or(root.unit, "mm"))
	had := d.Len()
	for _, item := range root.items {
		item.transform = source.ToScene().Mul4(item.transform)
		if _, err := r.place(item, path, scene.None, 0); err != nil {
			return err
		}
	}
	if d.Totals(d.Handles()[had:]...).Faces == 0 {
		return soup.ErrNoFaces
	}
	return nil
}

// modelPath finds the package's main model.
func (r *reader) modelPath() string {
	var relations struct {
		Relationship []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	path := usualModel
	if err := r.unmarshal("/_rels/.rels", &relations); err != nil {
		return path
	}
	for _, each := range relations.Relationship {
		if each.Type == modelRelation {
			path = each.Target
		}
	}
	return path
}

func (r *reader) unmarshal(path string, into any) error {
	text, err := r.contents(path)
	if err != nil {
		return err
	}
	return xml.Unmarshal(text, into)
}

// open refuses a file that unpacks to far more than any model does.
func (r *reader) open(path string) (io.ReadCloser, error) {
	const mostInflation, harmlessSize = 250, 1 << 24
	f := r.files[key(path)]
	if f == nil {
		return nil, fmt.Errorf("the package has no %q", path)
	}
	if f.UncompressedSize64 > harmlessSize && f.UncompressedSize64/mostInflation > f.CompressedSize64 {
		return nil, fmt.Errorf("%q unpacks to more than the limit of %d times its size", path, mostInflation)
	}
	return f.Open()
}

func (r *reader) contents(path string) ([]byte, error) {
	f, err := r.open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(f)
}

func (r *reader) part(path string) (*part, error) {
	if p := r.parts[key(path)]; p != nil {
		return p, nil
	}
	f, err := r.open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	p, err := parse(r.source, f)
	if err != nil {
		return nil, fmt.Errorf("%q, %w", path, err)
	}
	r.parts[key(path)] = p
	return p, nil
}

// place adds an object and its components, and lists them.
func (r *reader) place(ref reference, path string, parent scene.Handle, depth int) ([]scene.Handle, error) {
	const deepest, mostObjects = 100, 200_000
	outerUnit := cmp.Or(r.parts[key(path)].unit, "mm")
	path = cmp.Or(ref.path, path)
	p, err := r.part(path)
	if err != nil {
		return nil, err
	}
	if unit := cmp.Or(p.unit, "mm"); unit != outerUnit {
		scale := unit.Millimetres() / outerUnit.Millimetres()
		ref.transform = ref.transform.Mul4(mgl64.Scale3D(scale, scale, scale))
	}
	o := p.objects[ref.id]
	r.placed++
	switch {
	case o == nil:
		return nil, fmt.Errorf("%q has no object %d", path, ref.id)
	case depth == deepest || r.placed > mostObjects:
		return nil, fmt.Errorf("its components contain themselves, or pass the limit of %d deep or %d in all",
			deepest, mostObjects)
	case geom.Det(&ref.transform) == 0:
		r.source.LeaveOut("objects that are scaled to nothing")
		return nil, nil
	case ref.role == setting:
		r.source.LeaveOut(settingsLeftOut)
		return nil, nil
	case o.built == nil:
		o.built, err = r.buildVolumes(p, o)
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", ref.id, err)
		}
	}
	h := r.draft.Add(scene.Object{
		Name:      cmp.Or(o.name, ref.name, r.source.Stem()),
		Parent:    parent,
		Transform: ref.transform,
		Mesh:      o.built,
		Hidden:    ref.isHidden || o.isSupport,
	})
	o.built = r.draft.Object(h).Mesh // so that later copies share the scene's mesh

	byRole := map[role][]scene.Handle{printed: {h}}
	for _, component := range o.components {
		added, err := r.place(component, path, h, depth+1)
		if err != nil {
			return nil, err
		}
		byRole[component.role] = append(byRole[component.role], added...)
	}
	if byRole[negative] != nil {
		err = r.cutOut(byRole[printed], byRole[negative])
	}
	return byRole[printed], err
}

func (r *reader) build(p *part, o *object) (*mesh.Mesh, error) {
	d := o.data
	for f := range d.FaceSizes {
		property := o.property
		if f < len(o.properties) && o.properties[f].group != 0 {
			property = o.properties[f]
		}
		g := p.groups[int(property.group)]
		if g == nil {
			continue
		}
		if entry := slices.Max(property.entries[:]); int(entry) >= max(len(g.colours), len(g.uvs)) {
			return nil, fmt.Errorf("triangle %d uses entry %d of group %d, which has none", f, entry, property.group)
		}
		for k, entry := range property.entries {
			if int(entry) < len(g.uvs) {
				soup.SetCorner(&d, 3*f+k, mesh.CornerData{UV: g.uvs[entry]})
			} else if g.names == nil {
				soup.SetCorner(&d, 3*f+k, mesh.CornerData{Colour: g.colours[entry]})
			}
		}
		material := r.material(p, g, int(property.entries[0]))
		if material != 0 {
			d.Faces = append(soup.Extend(d.Faces, f), mesh.FaceData{Material: material})
		}
	}
	soup.Complete(&d)
	return soup.Build(d)
}

func (r *reader) material(p *part, g *group, entry int) int32 {
	if g.uvs != nil {
		entry = 0
	} else if entry >= len(g.names) {
		return 0
	}
	if g.materials[entry] != 0 {
		return g.materials[entry]
	}
	m := scene.NewMaterial("texture")
	if g.uvs != nil {
		path := p.textures[g.texture].path
		if r.textures[path] == nil {
			data, _ := r.contents(path) // Embedded tells of one that is not there
			r.textures[path] = r.source.Embedded(filepath.Base(path), data)
		}
		m.ColourMap = r.textures[path]
		m.Sampling[0].Nearest = p.textures[g.texture].isNearest
	} else {
		c := g.colours[entry]
		m.Name = g.names[entry]
		m.Colour = picture.Each(picture.Linear, mgl64.Vec3{float64(c[0]), float64(c[1]), float64(c[2])})
		m.Opacity = float64(cmp.Or(c[3], 1)) // some programs write 0 for solid
	}
	g.materials[entry] = r.draft.AddMaterial(m)
	return g.materials[entry]
}
