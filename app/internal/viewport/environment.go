package viewport

import (
	"path/filepath"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
)

type (
	environmentParams struct {
		Name string `arg:"required" choices:"studio,soft,outdoors,night,none" help:"none leaves only the lamps"`
	}
	panoramaParams struct {
		Path string `arg:"required" unit:"file" extension:".hdr" help:"a Radiance picture of all longitudes and latitudes"`
	}
)

const noEnvironment = "none"

func registerEnvironment(r *command.Registry, host Host) {
	Declare(r, host, displayCommand(command.Command{
		Name: "environment", Doc: "Choose what materials reflect, and are lit by.",
		Icon: "globe", Aliases: []string{"pbr", "hdri", "reflections"},
		Checked: func(name string) bool { return host.Viewed().environmentName() == name },
	}), func(v *Viewport, p environmentParams) error { return v.useEnvironment(p.Name) })
	Declare(r, host, displayCommand(command.Command{
		Name: "load_environment", Label: "Environment from a file", Doc: "Light materials by an HDR picture.",
		Icon: "image", Aliases: []string{"hdri"}, Workspaces: command.Texture,
	}), func(v *Viewport, p panoramaParams) error {
		path, err := filepath.Abs(p.Path)
		if err != nil {
			return err
		}
		return v.useEnvironment(path)
	})
}

func (v *Viewport) environmentName() string {
	if v.Style.Environment == nil {
		return noEnvironment
	}
	return v.Style.Environment.Name
}

// useEnvironment takes the name of one that is built in, or a path.
func (v *Viewport) useEnvironment(name string) error {
	if name == noEnvironment {
		v.Style.Environment = nil
		return nil
	}
	for _, studio := range environment.Studios {
		if studio.Name == name {
			v.Style.Environment = studio
			return nil
		}
	}
	data, err := safefile.Read(name)
	if err != nil {
		return err
	}
	panorama, err := picture.DecodeRadiance(data)
	if err != nil {
		return safefile.Explain(name, err)
	}
	v.Style.Environment = environment.FromPanorama(name, panorama)
	return nil
}
