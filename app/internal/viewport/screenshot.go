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
	Path   *string `help:"a PNG file that does not exist yet; the next free shotN.png if not given"`
	Width  *int    `min:"1" max:"16384" help:"in pixels, of the view alone; the height follows if it is not given"`
	Height *int    `min:"1" max:"16384" help:"likewise"`
	Clear  bool    `help:"of the model alone, on a clear background"`
	Panels bool    `default:"True" help:"take the whole window, unless there is a size or it is to be clear"`
}

type pictureParams struct {
	Width  int  `arg:"required" menu:"1920" min:"1" max:"16384" help:"in pixels"`
	Height int  `default:"1080" min:"1" max:"16384" help:"in pixels"`
	Clear  bool `menu:"True" help:"of the model alone, on a clear background"`
}

func registerScreenshot(r *command.Registry, host Host) {
	r.MustAdd(&command.Command{
		Name:   "screenshot",
		Doc:    "Write the view to a new PNG file.",
		Group:  "File",
		Icon:   "camera",
		Kind:   command.Host,
		Params: command.ParamsOf[screenshotParams](),
		Run: func(call *command.Call) (starlark.Value, error) {
			return screenshot(call, host, command.Decode[screenshotParams](call.Args))
		},
	})
	r.MustAdd(&command.Command{
		Name:    "render_picture",
		Doc:     "Write the view, without panels and at any size, to the next free shotN.png.",
		Group:   "File",
		Icon:    "image",
		Aliases: []string{"transparent", "thumbnail"},
		Kind:    command.Host,
		Params:  command.ParamsOf[pictureParams](),
		Run: func(call *command.Call) (starlark.Value, error) {
			p := command.Decode[pictureParams](call.Args)
			return screenshot(call, host, screenshotParams{Width: &p.Width, Height: &p.Height, Clear: p.Clear})
		},
	})
}

func screenshot(call *command.Call, host Host, p screenshotParams) (starlark.Value, error) {
	framing := Framing{Bare: !p.Panels || p.Clear || p.Width != nil || p.Height != nil}
	if p.Width != nil {
		framing.Size.X = *p.Width
	}
	if p.Height != nil {
		framing.Size.Y = *p.Height
	}
	picture, err := Picture(call, host, framing, p.Clear)
	if err != nil {
		return nil, err
	}
	file, err := claim(p.Path)
	if err != nil {
		return nil, err
	}
	if err := safefile.Fill(file, Encode(picture)); err != nil {
		return nil, safefile.Explain(file.Name(), err)
	}
	call.Report(Wrote(file.Name(), picture))
	return starlark.String(file.Name()), nil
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
