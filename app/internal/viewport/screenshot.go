package viewport

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
)

type screenshotParams struct {
	Path *string `help:"a PNG file that does not exist yet; the next free shotN.png if not given"`
}

func registerScreenshot(r *command.Registry, host Host) {
	r.MustAdd(&command.Command{
		Name:   "screenshot",
		Doc:    "Write the view to a new PNG file.",
		Group:  "File",
		Kind:   command.Host,
		Params: command.ParamsOf[screenshotParams](),
		Run:    func(call *command.Call) (starlark.Value, error) { return screenshot(call, host) },
	})
}

func screenshot(call *command.Call, host Host) (starlark.Value, error) {
	picture, err := Picture(call, host)
	if err != nil {
		return nil, err
	}
	file, err := claim(command.Decode[screenshotParams](call.Args).Path)
	if err != nil {
		return nil, err
	}
	if err := safefile.Fill(file, Encode(picture)); err != nil {
		return nil, safefile.Explain(file.Name(), err)
	}
	call.Report(Wrote(file.Name(), picture))
	return starlark.String(file.Name()), nil
}

// Picture reads the view back from the device.
func Picture(call *command.Call, host Host) (*image.RGBA, error) {
	var wait func() (*image.RGBA, error)
	err := host.Visit(call, func(*Viewport) (err error) {
		wait, err = host.Capture()
		return err
	})
	if err != nil {
		return nil, err
	}
	return wait()
}

// Encode writes a picture as a PNG.
func Encode(picture image.Image) func(io.Writer) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return func(w io.Writer) error { return encoder.Encode(w, picture) }
}

// Wrote is the report for a picture.
func Wrote(path string, picture image.Image) string {
	return fmt.Sprintf("wrote %s: %dx%d", path, picture.Bounds().Dx(), picture.Bounds().Dy())
}

// CheckPNGName keeps a slip of the hand from putting a picture in place of a model.
func CheckPNGName(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("%s: a picture's name must end in .png", path)
	}
	return nil
}

// claim creates the file, so that two windows cannot pick the same name.
func claim(path *string) (*os.File, error) {
	if path != nil {
		if err := CheckPNGName(*path); err != nil {
			return nil, err
		}
		file, err := safefile.Claim(*path)
		if errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("%s already exists, and a screenshot never overwrites a file", *path)
		}
		return file, safefile.Explain(*path, err)
	}
	for n := 1; ; n++ {
		name := fmt.Sprintf("shot%d.png", n)
		if file, err := safefile.Claim(name); !errors.Is(err, fs.ErrExist) {
			return file, safefile.Explain(name, err)
		}
	}
}
