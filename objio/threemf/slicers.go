package threemf

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
)

// A slicer saves its modifiers, support blockers and negative volumes as ordinary meshes, and tells them from what is
// printed only in a file of its own. These are PrusaSlicer's, and Bambu Studio's and OrcaSlicer's.
var settingsFiles = []string{"/Metadata/Slic3r_PE_model.config", "/Metadata/model_settings.config"}

const unprinted = "a slicer's modifiers, negative volumes and marks for support"

type setting struct {
	Key   string `xml:"key,attr"`
	Value string `xml:"value,attr"`
}

// objectSettings is what a slicer says of an object: of its components, or of runs of its triangles.
type objectSettings struct {
	ID       int       `xml:"id,attr"`
	Settings []setting `xml:"metadata"`
	Parts    []struct {
		ID   int    `xml:"id,attr"`
		Kind string `xml:"subtype,attr"`
	} `xml:"part"`
	Volumes []struct {
		First    int       `xml:"firstid,attr"`
		Last     int       `xml:"lastid,attr"`
		Settings []setting `xml:"metadata"`
	} `xml:"volume"`
}

func valueOf(settings []setting, key string) string {
	if at := slices.IndexFunc(settings, func(s setting) bool { return s.Key == key }); at >= 0 {
		return settings[at].Value
	}
	return ""
}

// applySlicerSettings names the objects as a slicer did, and takes from them what it would not print.
func (r *reader) applySlicerSettings(root *part) {
	for _, path := range settingsFiles {
		var file struct {
			Objects []objectSettings `xml:"object"`
		}
		if err := r.unmarshal(path, &file); err != nil {
			continue
		}
		done := map[int]bool{}
		for _, settings := range file.Objects {
			if o := root.objects[settings.ID]; o != nil && !done[settings.ID] {
				o.name = cmp.Or(o.name, valueOf(settings.Settings, "name"))
				done[settings.ID] = true
				had := len(o.components) + len(o.data.FaceSizes)
				o.dropParts(settings)
				o.dropVolumes(settings)
				if len(o.components)+len(o.data.FaceSizes) < had {
					r.source.LeaveOut(unprinted)
				}
			}
		}
	}
}

func (o *object) dropParts(settings objectSettings) {
	dropped := map[int]bool{}
	printed := map[int]bool{} // parts may share a mesh
	for _, p := range settings.Parts {
		if p.Kind == "" || p.Kind == "normal_part" {
			printed[p.ID] = true
		} else {
			dropped[p.ID] = true
		}
	}
	o.components = slices.DeleteFunc(o.components, func(c reference) bool { return dropped[c.id] && !printed[c.id] })
}

func (o *object) dropVolumes(settings objectSettings) {
	ends := map[int]int{} // of the runs to drop, by their starts
	for _, v := range settings.Volumes {
		kind := valueOf(v.Settings, "volume_type")
		if kind != "" && kind != "ModelPart" || valueOf(v.Settings, "modifier") == "1" {
			ends[v.First] = v.Last + 1
		}
	}
	if len(ends) == 0 {
		return
	}
	all := o.data
	properties := soup.Extend(o.properties, len(o.data.FaceSizes))
	end := 0
	o.data = mesh.Data{Positions: all.Positions}
	o.properties = nil
	for f := range all.FaceSizes {
		end = max(end, ends[f])
		if f >= end {
			o.data.AddFace(all.Corners[3*f:][:3]...)
			o.properties = append(o.properties, properties[f])
		}
	}
}
