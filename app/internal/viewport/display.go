package viewport

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/command"
)

type switchParams struct {
	On *bool `help:"on or off; the opposite of now if not given"`
}

func (p switchParams) apply(on *bool) { *on = p.On == nil && !*on || p.On != nil && *p.On }

// Switch registers a command that turns a setting on and off, and has a check mark in its menu.
func Switch(r *command.Registry, host Host, c command.Command, setting func(*Viewport) *bool) {
	c.Checked = func(string) bool { return *setting(host.Viewed()) }
	Declare(r, host, c, func(v *Viewport, p switchParams) error {
		p.apply(setting(v))
		return nil
	})
}

type smoothAngleParams struct {
	Angle float64 `arg:"required" menu:"30" min:"0" max:"180" unit:"angle" help:"edges that bend more than this stay sharp"`
}

type lightsParams struct {
	Name string `arg:"required" help:"studio, lantern, flashlight, or one from your config"`
}

type levelParams struct {
	Level *int `min:"0" help:"0 is the full mesh; if not given, each object's size on the screen decides"`
}

// switches are saved with a document, under these names.
var switches = []struct {
	name, doc string
	setting   func(*Viewport) *bool
}{
	{"orthographic", "See without perspective.", func(v *Viewport) *bool { return &v.Camera.Orthographic }},
	{"smooth_shading", "Shade across the edges that bend less than the smooth angle.", func(v *Viewport) *bool { return &v.Style.Smooth }},
	{"wireframe", "Draw only the edges.", func(v *Viewport) *bool { return &v.Style.Wireframe }},
	{"xray", "See and select through faces.", func(v *Viewport) *bool { return &v.Style.XRay }},
	{"show_edges", "Draw the edges of every object, and not only of the selected ones.", func(v *Viewport) *bool { return &v.Style.Edges }},
	{"show_normals", "Draw each face's normal.", func(v *Viewport) *bool { return &v.Style.Normals }},
	{"show_back_faces", "Draw faces from behind too, in red.", func(v *Viewport) *bool { return &v.Style.BackFaces }},
	{"show_checker", "Draw a checker in the place of every material, to show the UVs.", func(v *Viewport) *bool { return &v.Style.Checker }},
	{"show_bounds", "Draw a box round each object.", func(v *Viewport) *bool { return &v.Bounds }},
	{"show_bones", "Draw the skeletons, through what they move.", func(v *Viewport) *bool { return &v.Bones }},
	{"show_bodies", "Draw the shapes that bodies collide as: green if they move, and blue if not.", func(v *Viewport) *bool { return &v.Bodies }},
	{"show_shadows", "Let the key light cast shadows.", func(v *Viewport) *bool { return &v.Style.Shadows }},
	{"show_grid", "Draw the grid, in a scene with no floor.", func(v *Viewport) *bool { return &v.Style.Grid }},
	{"show_axes", "Draw the x, y and z axes in red, green and blue.", func(v *Viewport) *bool { return &v.Axes }},
	{"show_statistics", "Show the frame rate, CPU and GPU time, triangles and draws.", func(v *Viewport) *bool { return &v.Stats }},
}

func registerDisplay(r *command.Registry, host Host) {
	for _, s := range switches {
		Switch(r, host, command.Command{Name: s.name, Doc: s.doc, Group: "Display", DuringTool: true}, s.setting)
	}
	r.Find("xray").Label = "X-ray"
	Declare(r, host, command.Command{Name: "smooth_angle", Doc: "Shade smoothly, up to an angle.", Group: "Display", DuringTool: true}, func(v *Viewport, p smoothAngleParams) error {
		v.Style.Smooth, v.Style.SmoothAngle = true, p.Angle
		return nil
	})
	Declare(r, host, command.Command{Name: "use_lod", Doc: "Draw one level of detail, or with none let distance decide.", Group: "Display", DuringTool: true, Unlisted: true}, func(v *Viewport, p levelParams) error {
		v.Style.Level = p.Level
		return nil
	})
	Declare(r, host, command.Command{Name: "next_lod", Doc: "Draw the next level of detail, and after the last let distance decide.", Group: "Display", DuringTool: true}, func(v *Viewport, _ struct{}) error {
		v.Style.Level = new(*cmp.Or(v.Style.Level, new(-1)) + 1)
		if *v.Style.Level > v.Cast.Levels {
			v.Style.Level = nil
		}
		return nil
	})
	lightings := func() []string { return slices.Sorted(maps.Keys(host.Viewed().Lightings)) }
	Declare(r, host, command.Command{
		Name: "lights", Doc: "Choose a set of lights.", Group: "Display", DuringTool: true, Variants: lightings,
		Checked: func(name string) bool { return host.Viewed().Lightings[name] == host.Viewed().Style.Lighting },
	}, func(v *Viewport, p lightsParams) error {
		lighting, ok := v.Lightings[p.Name]
		if !ok {
			return fmt.Errorf("there are no lights called %q%s", p.Name, spelling.Hint(p.Name, lightings()))
		}
		v.Style.Lighting = lighting
		return nil
	})
}
