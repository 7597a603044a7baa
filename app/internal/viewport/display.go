package viewport

import (
	"fmt"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

type smoothAngleParams struct {
	Angle float64 `arg:"required" menu:"30" min:"0" max:"180" unit:"angle" help:"edges that bend more than this stay sharp"`
}

type lightsParams struct {
	Name string `arg:"required" help:"studio, lantern, flashlight, or one from your config"`
}

type shadingParams struct {
	Name string `arg:"required" choices:"lit,clay,steel,wax,zebra" help:"the lights, or a matcap"`
}

type levelParams struct {
	Level *int `min:"0" help:"0 is the full mesh; if not given, each object's size on the screen decides"`
}

// switches are saved with a document, under these names.
var switches = []struct {
	name, label, doc string
	icon             string
	pinnedIn         command.Workspace
	setting          func(*Viewport) *bool
}{
	{
		name: "orthographic", doc: "See without perspective.",
		setting: func(v *Viewport) *bool { return &v.Camera.Orthographic },
	},
	{
		name: "smooth_shading", doc: "Shade across the edges that bend less than the smooth angle.",
		setting: func(v *Viewport) *bool { return &v.Style.Smooth },
	},
	{
		name: "wireframe", doc: "Draw only the edges.",
		icon:    "globe",
		setting: func(v *Viewport) *bool { return &v.Style.Wireframe },
	},
	{
		name: "xray", label: "X-ray", doc: "See and select through faces.",
		icon:    "scan-eye",
		setting: func(v *Viewport) *bool { return &v.Style.XRay },
	},
	{
		name: "show_edges", doc: "Draw the edges of every polygon.",
		setting: func(v *Viewport) *bool { return &v.Style.Edges },
	},
	{
		name: "show_normals", doc: "Draw each face's normal.",
		setting: func(v *Viewport) *bool { return &v.Style.Normals },
	},
	{
		name: "show_back_faces", doc: "Draw faces from behind too, in red.",
		setting: func(v *Viewport) *bool { return &v.Style.BackFaces },
	},
	{
		name: "show_checker", doc: "Draw a checker in the place of every material, to show the UVs.",
		icon: "grid-3x3", pinnedIn: command.Texture,
		setting: func(v *Viewport) *bool { return &v.Style.Checker },
	},
	{
		name: "show_bounds", doc: "Draw a box round each object.",
		setting: func(v *Viewport) *bool { return &v.Bounds },
	},
	{
		name: "show_bones", doc: "Draw the skeletons, through what they move.",
		icon: "bone", pinnedIn: command.Play,
		setting: func(v *Viewport) *bool { return &v.Bones },
	},
	{
		name: "show_bodies", doc: "Draw the shapes that bodies collide as: green if they move, and blue if not.",
		icon: "shapes", pinnedIn: command.Play,
		setting: func(v *Viewport) *bool { return &v.Bodies },
	},
	{
		name: "show_surfaces", doc: "Shade each surface smoothly, with lines between them and at silhouettes.",
		setting: func(v *Viewport) *bool { return &v.Style.Solid },
	},
	{
		name: "show_occlusion", doc: "Darken creases, and the ground under the model.",
		setting: func(v *Viewport) *bool { return &v.Style.Occlusion },
	},
	{
		name: "show_shadows", doc: "Let the key light cast hard shadows.",
		setting: func(v *Viewport) *bool { return &v.Style.Shadows },
	},
	{
		name: "show_grid", doc: "Draw the grid, in a scene with no floor.",
		icon:    "grid-2x2",
		setting: func(v *Viewport) *bool { return &v.Style.Grid },
	},
	{
		name: "show_axes", doc: "Draw the x, y and z axes in red, green and blue.",
		icon:    "axis-3d",
		setting: func(v *Viewport) *bool { return &v.Axes },
	},
	{
		name: "show_statistics", doc: "Show the frame rate, CPU and GPU time, triangles and draws.",
		setting: func(v *Viewport) *bool { return &v.Stats },
	},
}

// displayCommand puts c in the Display menu, and lets its key work in the middle of a drag.
func displayCommand(c command.Command) command.Command {
	c.Group = "Display"
	c.DuringTool = true
	return c
}

func registerDisplay(r *command.Registry, host Host) {
	for _, s := range switches {
		Switch(r, host, displayCommand(command.Command{
			Name: s.name, Label: s.label, Doc: s.doc, Icon: s.icon, Workspaces: s.pinnedIn, Pinned: s.pinnedIn != 0,
		}), s.setting)
	}
	Declare(r, host, displayCommand(command.Command{
		Name: "smooth_angle", Doc: "Shade smoothly, up to an angle.",
	}), setSmoothAngle)
	Declare(r, host, displayCommand(command.Command{
		Name: "use_lod", Doc: "Draw one level of detail, or with none let distance decide.", Unlisted: true,
	}), useLevel)
	Declare(r, host, displayCommand(command.Command{
		Name: "next_lod", Doc: "Draw the next level of detail, and after the last let distance decide.",
	}), nextLevel)
	Declare(r, host, displayCommand(command.Command{
		Name: "lights", Doc: "Choose a set of lights.", Icon: "lightbulb",
		Variants: func() []string { return host.Viewed().lightingNames() },
		Checked:  func(name string) bool { return host.Viewed().isLitBy(name) },
	}), chooseLights)
	Declare(r, host, displayCommand(command.Command{
		Name: "shading", Doc: "Shade what has no material by the lights, or by a matcap.",
		Icon: "sun", Aliases: []string{"matcap"},
		Checked: func(name string) bool { return view.MatcapNames[host.Viewed().Style.Matcap] == name },
	}), chooseShading)
	registerEnvironment(r, host)
}

func setSmoothAngle(v *Viewport, p smoothAngleParams) error {
	v.Style.Smooth = true
	v.Style.SmoothAngle = p.Angle
	return nil
}

func useLevel(v *Viewport, p levelParams) error {
	v.Style.Level = p.Level
	return nil
}

func nextLevel(v *Viewport, _ noParams) error {
	next := 0
	if v.Style.Level != nil {
		next = *v.Style.Level + 1
	}
	v.Style.Level = &next
	if next > v.Cast.Levels {
		v.Style.Level = nil
	}
	return nil
}

func (v *Viewport) lightingNames() []string { return slices.Sorted(maps.Keys(v.Lightings)) }

func (v *Viewport) isLitBy(name string) bool { return v.Lightings[name] == v.Style.Lighting }

func chooseLights(v *Viewport, p lightsParams) error {
	lighting, ok := v.Lightings[p.Name]
	if !ok {
		return fmt.Errorf("there are no lights called %q%s", p.Name, spelling.Hint(p.Name, v.lightingNames()))
	}
	v.Style.Lighting = lighting
	v.Style.Matcap = 0
	return nil
}

func chooseShading(v *Viewport, p shadingParams) error {
	v.Style.Matcap = view.Matcap(slices.Index(view.MatcapNames, p.Name))
	return nil
}
