// Package off registers the Object File Format. Import it for that effect.
package off

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func init() {
	objio.Register(objio.Format{
		Name:       "OFF",
		Extensions: []string{".off"},
		Carries:    objio.Colours,
		Read:       read,
		Write:      write,
	})
}

// The letters before OFF say what follows each point. Some writers leave no space before the counts.
var signature = regexp.MustCompile(`(?i)^(?:\s|#.*)*((?:ST|C|(?-i:N))*)(4n?|n)?OFF( +BINARY)?`)

func read(source *objio.Source, _ *scene.Draft) error {
	data, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	text := words.Text(data)
	head := signature.FindSubmatch(text)
	if head == nil {
		head = make([][]byte, 4) // the word is optional
	} else if head[2] != nil || head[3] != nil {
		return errors.New("only text OFF files in three dimensions can be read")
	}
	r := words.NewReader(text[len(head[0]):])
	r.Line = bytes.Count(head[0], []byte{'\n'})
	verts, faces := r.Whole("the number of vertices", r.Left()/6), r.Whole("the number of faces", r.Left()/8)
	var d mesh.Data
	var extras []mesh.CornerData
	letters := strings.ToUpper(string(head[1]))
	for len(d.Positions) < verts && nextLine(r, "vertices") {
		d.Positions = append(d.Positions, r.Point())
		if letters != "" {
			extras = append(extras, extrasOf(restOf(r), letters))
		}
	}
	for ; faces > 0 && nextLine(r, "faces"); faces-- {
		first := len(d.Corners)
		size := r.Whole("the number of corners", r.Left())
		for i := 0; i < size && r.Err == nil; i++ {
			d.Corners = append(d.Corners, mesh.Vert(r.Whole("a vertex", verts-1)))
		}
		if r.Err != nil || size < 3 {
			d.Corners = d.Corners[:first]
			source.LeaveOut("points and lines")
			continue
		}
		d.FaceSizes = append(d.FaceSizes, int32(size))
		colour := restOf(r)
		dress(&d, first, extras, colourOf(colour))
		if len(colour) == 1 {
			source.LeaveOut("colours from a palette")
		}
	}
	soup.Complete(&d)
	if r.Err != nil || d.FaceSizes == nil {
		return cmp.Or(r.Err, soup.ErrNoFaces)
	}
	fit(d.Colours)
	return source.Add("", d)
}

func nextLine(r *words.Reader, of string) bool {
	if !r.NextLine() {
		r.Fail("the file ends before all of its " + of)
	}
	return r.Err == nil
}

func restOf(r *words.Reader) (numbers []float32) {
	for r.More() {
		numbers = append(numbers, words.Single(r.Float()))
	}
	return numbers
}

func extrasOf(numbers []float32, letters string) (data mesh.CornerData) {
	if n := len(numbers) - 2; strings.Contains(letters, "ST") && n >= 0 {
		data.UV = mesh.UV(numbers[n:])
		numbers = numbers[:n]
	}
	if n := len(numbers) - 3; strings.Contains(letters, "NC") && n >= 0 { // MeshLab's, which has the colour first
		data.Normal = mesh.Normal(numbers[n:])
		numbers = numbers[:n]
	} else if strings.Contains(letters, "N") && n >= 0 {
		data.Normal = mesh.Normal(numbers)
		numbers = numbers[3:]
	}
	data.Colour = colourOf(numbers)
	return data
}

// colourOf takes three or four numbers.
func colourOf(numbers []float32) mesh.Colour {
	if len(numbers) < 3 {
		return mesh.Colour{}
	}
	c := mesh.Colour{3: 1}
	copy(c[:], numbers)
	return soup.NonZeroColour(c)
}

// fit brings colours down to 1. A file may have both ranges, so where any runs to 255, so do all that are whole.
func fit(colours []mesh.Colour) {
	large := func(c mesh.Colour) bool { return slices.Max(c[:]) > 1 }
	bytes := slices.ContainsFunc(colours, large)
	for i, c := range colours {
		scaled := large(c) || bytes && !slices.ContainsFunc(c[:3], func(x float32) bool { return x > 0 && x < 1 })
		for k, x := range c {
			if scaled && (k < 3 || x > 1) {
				x /= 255
			}
			colours[i][k] = min(1, max(0, x))
		}
	}
}

func dress(d *mesh.Data, first int, extras []mesh.CornerData, colour mesh.Colour) {
	for c := first; c < len(d.Corners); c++ {
		var data mesh.CornerData
		if extras != nil {
			data = extras[d.Corners[c]]
		}
		data.Colour = cmp.Or(colour, data.Colour)
		soup.SetCorner(d, c, data)
	}
}

func write(target *objio.Target, s *scene.Scene) error {
	totals := s.Totals(s.Handles()...)
	points := fmt.Appendf(nil, "OFF\n%d %d %d\n", totals.Verts, totals.Faces, totals.Edges)
	faces := []byte(nil)
	count := 0
	for o := range soup.Objects(s, target.FromScene()) {
		numbers := make([]int, o.VertLimit())
		for v := range o.Verts() {
			numbers[v], count = count, count+1
			points = append(append(points, words.AppendPoint(nil, geom.Point(&o.World, o.Position(v)), 64)[1:]...), '\n')
		}
		for f := range o.Faces() {
			faces = strconv.AppendInt(faces, int64(o.FaceSize(f)), 10)
			for _, c := range o.Outline(nil, f) {
				faces = strconv.AppendInt(append(faces, ' '), int64(numbers[o.VertOf(c)]), 10)
				if o.Colour(c) != o.Colour(o.FirstCorner(f)) {
					target.LeaveOut("colours that vary across a face")
				}
			}
			if c := o.Colour(o.FirstCorner(f)); o.HasColours() {
				faces = fmt.Appendf(faces, " %.4f %.4f %.4f %.4f", c[0], c[1], c[2], c[3])
			}
			faces = append(faces, '\n')
		}
	}
	_, err := target.Write(append(points, faces...))
	return err
}
