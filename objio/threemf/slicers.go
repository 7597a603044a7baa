package threemf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/files/textfile"
)

// A slicer saves its modifiers, marks for support and negative volumes as ordinary meshes, and tells them from what is
// printed only in a file of its own.
const (
	prusa2Settings = "/Metadata/Slic3r_PE_model.config"
	prusa3Settings = "/Metadata/PrusaSlicer3_project.json"
	bambuSettings  = "/Metadata/model_settings.config" // OrcaSlicer's too
)

// role is what a slicer does with a mesh.
type role int

const (
	printed  role = iota
	negative      // it is cut out of the object's other meshes
	setting       // it only changes how they are printed
)

// roles has PrusaSlicer's names and Bambu Studio's. Both print what has any other.
var roles = map[string]role{
	"NegativeVolume": negative, "ParameterModifier": setting, "SupportEnforcer": setting, "SupportBlocker": setting,
	"negative_part": negative, "modifier_part": setting, "support_enforcer": setting, "support_blocker": setting,
	"1": setting,
}

// volume is a run of an object's triangles.
type volume struct {
	first, last int
	role        role
}

type metadata []struct {
	Key   string `xml:"key,attr"`
	Value string `xml:"value,attr"`
}

func (m metadata) value(key string) string {
	for _, each := range m {
		if each.Key == key {
			return each.Value
		}
	}
	return ""
}

type partSettings struct {
	ID       int      `xml:"id,attr"`
	Kind     string   `xml:"subtype,attr"`
	Metadata metadata `xml:"metadata"`
}

// objectSettings is what a slicer says of an object: of its components, or of runs of its triangles.
type objectSettings struct {
	ID       int            `xml:"id,attr"`
	Metadata metadata       `xml:"metadata"`
	Parts    []partSettings `xml:"part"`
	Volumes  []struct {
		First    int      `xml:"firstid,attr"`
		Last     int      `xml:"lastid,attr"`
		Metadata metadata `xml:"metadata"`
	} `xml:"volume"`
}

// readSlicerSettings gives the objects the names and the roles that a slicer did.
func (r *reader) readSlicerSettings(root *part) {
	for _, path := range []string{prusa2Settings, bambuSettings} {
		var file struct {
			Objects []objectSettings `xml:"object"`
		}
		r.warnIfUnread(path, r.unmarshal(path, &file))
		for _, settings := range file.Objects {
			if o := root.objects[settings.ID]; o != nil {
				o.name = cmp.Or(o.name, settings.Metadata.value("name"))
				o.takeParts(settings.Parts)
				o.takeVolumes(settings)
			}
		}
	}
	r.warnIfUnread(prusa3Settings, r.readPrusa3(root))
}

func (r *reader) warnIfUnread(path string, err error) {
	if err != nil && r.files[key(path)] != nil {
		r.source.Warn(fmt.Sprintf("%q cannot be read (%v), so any negative volumes come in as solids", path, err))
	}
}

// takeParts matches by order where it can, since parts that share a mesh have one ID.
func (o *object) takeParts(parts []partSettings) {
	first := map[int]int{} // by ID
	for i, p := range slices.Backward(parts) {
		first[p.ID] = i
	}
	for i := range o.components {
		c := &o.components[i]
		at, isListed := first[c.id]
		if i < len(parts) && parts[i].ID == c.id {
			at = i
		}
		if isListed {
			p := parts[at]
			c.role = roles[cmp.Or(p.Metadata.value("volume_type"), p.Metadata.value("part_type"), p.Kind)]
			c.name = p.Metadata.value("name")
		}
	}
}

func (o *object) takeVolumes(settings objectSettings) {
	o.volumes = nil
	for _, v := range settings.Volumes {
		kind := cmp.Or(v.Metadata.value("volume_type"), v.Metadata.value("modifier"))
		if roles[kind] != printed {
			o.volumes = append(o.volumes, volume{v.First, v.Last, roles[kind]})
		}
	}
}

// readPrusa3 reads a project in which each volume is an object of its own, so that several can have one mesh.
func (r *reader) readPrusa3(root *part) error {
	var project struct {
		Objects []struct {
			ID      int
			Volumes []struct {
				ID   int
				Type string
			}
			Instances []struct {
				Item      int `json:"ord"`
				Printable *bool
			}
		}
	}
	text, err := r.contents(prusa3Settings)
	if err != nil {
		return err
	}
	if err := json.NewDecoder(textfile.Decode(bytes.NewReader(text))).Decode(&project); err != nil {
		return err
	}
	for _, settings := range project.Objects {
		var parts []partSettings
		for _, v := range settings.Volumes {
			parts = append(parts, partSettings{ID: v.ID, Kind: v.Type})
		}
		if o := root.objects[settings.ID]; o != nil {
			o.takeParts(parts)
		}
		for _, instance := range settings.Instances {
			if instance.Printable != nil && instance.Item >= 0 && instance.Item < len(root.items) {
				root.items[instance.Item].isHidden = !*instance.Printable
			}
		}
	}
	return nil
}
