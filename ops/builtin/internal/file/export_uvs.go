package file

import (
	"errors"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"
	"golang.org/x/image/vector"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/uvs"
)

type layoutParams struct {
	Path string `arg:"required" unit:"new file" extension:".png" help:"the PNG file to write"`
	Size int    `default:"2048" min:"16" max:"8192" help:"pixels along its side"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:       "export_uvs",
		Doc:        "Write the UV layout of the selected objects as black lines on a clear picture, to paint under.",
		Group:      "File",
		Icon:       "file-output",
		Aliases:    []string{"uv layout", "template"},
		Workspaces: command.Texture,
		Kind:       command.Query,
		Needs:      command.Objects | command.Faces | command.Edges | command.Vertices,
		Params:     command.ParamsOf[layoutParams](),
		Run:        exportUVs,
	})
}

func exportUVs(call *command.Call) (starlark.Value, error) {
	p := command.Decode[layoutParams](call.Args)
	if !strings.EqualFold(filepath.Ext(p.Path), ".png") {
		return nil, errors.New(p.Path + ": the name must end in .png")
	}
	lines := vector.NewRasterizer(p.Size, p.Size)
	pixel := func(uv planar.Point) planar.Point {
		const near = 4 // textures; the rasteriser walks all of a line, and overflows far from the picture
		return planar.Point{mgl64.Clamp(uv[0], -near, near), mgl64.Clamp(1-uv[1], -near, near)}.Mul(float64(p.Size))
	}
	hasUVs := false
	for _, part := range call.Before.Selection().Parts() {
		m := call.Before.Object(part.Object).Mesh
		hasUVs = hasUVs || m.HasUVs()
		for f := range m.Faces() {
			for c := range m.Corners(f) {
				if edge := m.EdgeAt(c); !uvs.IsJoined(m, c) || m.VertOf(c) == edge.A {
					stroke(lines, pixel(uvs.At(m, c)), pixel(uvs.At(m, m.Next(c))))
				}
			}
		}
	}
	if !hasUVs {
		return nil, uvs.ErrNone
	}
	img := image.NewNRGBA(lines.Bounds())
	lines.Draw(img, img.Rect, image.Black, image.Point{})
	if err := safefile.Replace(p.Path, func(w io.Writer) error { return png.Encode(w, img) }); err != nil {
		return nil, err
	}
	call.Report("wrote " + p.Path)
	return nil, nil
}

// stroke adds a line that is one pixel wide.
func stroke(r *vector.Rasterizer, from, to planar.Point) {
	if from == to {
		return
	}
	along := to.Sub(from).Normalize()
	across := planar.Point{-along[1], along[0]}.Mul(0.5)
	start := from.Add(across)
	r.MoveTo(float32(start[0]), float32(start[1]))
	for _, p := range []planar.Point{to.Add(across), to.Sub(across), from.Sub(across)} {
		r.LineTo(float32(p[0]), float32(p[1]))
	}
	r.ClosePath()
}
