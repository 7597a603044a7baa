package viewport

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

type cameraParams struct {
	Name string `arg:"required" help:"what it is called"`
}

func registerCameras(r *command.Registry, host Host) {
	names := func() []string {
		names := []string{} // never nil, so that with no cameras the menu has no entry
		for _, c := range host.Viewed().Cameras {
			names = append(names, c.Name)
		}
		return names
	}
	Declare(r, host, cameraCommand(command.Command{
		Name: "save_camera", Doc: "Keep this view under a name, with the document.",
		Icon: "video", Aliases: []string{"bookmark", "named view"},
	}), saveCamera)
	Declare(r, host, cameraCommand(command.Command{
		Name: "use_camera", Doc: "Go to a saved view.", Icon: "video", Variants: names,
	}), useCamera)
	Declare(r, host, cameraCommand(command.Command{
		Name: "remove_camera", Doc: "Forget a saved view.", Variants: names,
	}), removeCamera)
}

func (v *Viewport) findCamera(name string) (at int, err error) {
	at = slices.IndexFunc(v.Cameras, func(c document.Camera) bool { return c.Name == name })
	if at < 0 {
		return at, fmt.Errorf("there is no camera called %q", name)
	}
	return at, nil
}

// saveCamera makes a new list, since saved views share the old one.
func saveCamera(v *Viewport, p cameraParams) error {
	if strings.TrimSpace(p.Name) == "" {
		return errors.New("give it a name")
	}
	c := v.Camera
	others := slices.DeleteFunc(slices.Clone(v.Cameras), func(old document.Camera) bool { return old.Name == p.Name })
	v.Cameras = append(others, document.Camera{
		Name: p.Name, Target: c.Target, Yaw: c.Yaw, Pitch: c.Pitch, Distance: c.Distance, Orthographic: c.Orthographic,
	})
	return nil
}

func useCamera(v *Viewport, p cameraParams) error {
	at, err := v.findCamera(p.Name)
	if err != nil {
		return err
	}
	camera, aimed := cameraOf(v.Cameras[at])
	if !aimed {
		return fmt.Errorf("the camera %q is out of range", p.Name)
	}
	v.Camera = camera
	return nil
}

func removeCamera(v *Viewport, p cameraParams) error {
	at, err := v.findCamera(p.Name)
	if err == nil {
		v.Cameras = slices.Delete(slices.Clone(v.Cameras), at, at+1)
	}
	return err
}
