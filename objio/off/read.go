package off

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// The letters before OFF say what follows each point. Some writers leave no space before the counts.
var signature = regexp.MustCompile(`(?i)^(?:\s|#.*)*((?:ST|C|(?-i:N))*)(4n?|n)?OFF( +BINARY)?`)

func read(source *objio.Source, _ *scene.Draft) error {
	data, err := source.Inside(inside.Key{}).ReadAll()
	if err != nil {
		return err
	}
	r, letters, err := readSignature(words.Text(data))
	if err != nil {
		return err
	}
	const shortestVertex, shortestFace = len("0 0 0\n"), len("3 0 1 2\n")
	verts := r.Whole("the number of vertices", r.Left()/shortestVertex)
	faces := r.Whole("the number of faces", r.Left()/shortestFace)

	var d mesh.Data
	var attributes []mesh.CornerData // by vertex
	for len(d.Positions) < verts && nextLine(r, "vertices") {
		d.Positions = append(d.Positions, r.Point())
		if letters != "" {
			attributes = append(attributes, attributesOf(restOf(r), letters))
		}
	}

	for range faces {
		if !nextLine(r, "faces") {
			break
		}
		first := len(d.Corners)
		if !readFace(r, &d, verts) {
			source.LeaveOut("points and lines")
			continue
		}
		colour := restOf(r)
		setCorners(&d, first, attributes, colourOf(colour))
		if len(colour) == 1 {
			source.LeaveOut("colours from a palette")
		}
	}
	if r.Err != nil {
		return r.Err
	}
	if d.FaceSizes == nil {
		return soup.ErrNoFaces
	}
	soup.Complete(&d)
	fitColours(d.Colours)
	return source.Add("", d)
}

// readSignature returns a reader of what follows the first word, which is optional, and the letters before its OFF.
func readSignature(text []byte) (r *words.Reader, letters string, err error) {
	match := signature.FindSubmatch(text)
	if match == nil {
		return words.NewReader(text), "", nil
	}
	whole, prefix, dimensions, binary := match[0], match[1], match[2], match[3]
	if dimensions != nil || binary != nil {
		return nil, "", errors.New("only text OFF files in three dimensions can be read")
	}
	r = words.NewReader(text[len(whole):])
	r.Line = bytes.Count(whole, []byte{'\n'})
	return r, strings.ToUpper(string(prefix)), nil
}

// readFace adds a face to d, and reports whether the line held one.
func readFace(r *words.Reader, d *mesh.Data, verts int) bool {
	first := len(d.Corners)
	size := r.Whole("the number of corners", r.Left())
	for range size {
		d.Corners = append(d.Corners, mesh.Vert(r.Whole("a vertex", verts-1)))
		if r.Err != nil {
			break
		}
	}
	if r.Err != nil || size < 3 {
		d.Corners = d.Corners[:first]
		return false
	}
	d.FaceSizes = append(d.FaceSizes, int32(size))
	return true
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

func attributesOf(numbers []float32, letters string) (data mesh.CornerData) {
	if n := len(numbers) - 2; strings.Contains(letters, "ST") && n >= 0 {
		data.UV = mesh.UV(numbers[n:])
		numbers = numbers[:n]
	}
	n := len(numbers) - 3
	if strings.Contains(letters, "NC") && n >= 0 { // MeshLab's, which has the colour first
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

// fitColours brings colours down to 1. A file may have both ranges, so where any runs to 255, so do all that are whole.
func fitColours(colours []mesh.Colour) {
	large := func(c mesh.Colour) bool { return slices.Max(c[:]) > 1 }
	fraction := func(x float32) bool { return x > 0 && x < 1 }
	anyLarge := slices.ContainsFunc(colours, large)
	for i, c := range colours {
		scaled := large(c) || anyLarge && !slices.ContainsFunc(c[:3], fraction)
		for k, x := range c {
			if scaled && (k < 3 || x > 1) {
				x /= 255
			}
			colours[i][k] = min(1, max(0, x))
		}
	}
}

func setCorners(d *mesh.Data, first int, attributes []mesh.CornerData, colour mesh.Colour) {
	for c := first; c < len(d.Corners); c++ {
		var data mesh.CornerData
		if attributes != nil {
			data = attributes[d.Corners[c]]
		}
		data.Colour = cmp.Or(colour, data.Colour)
		soup.SetCorner(d, c, data)
	}
}
