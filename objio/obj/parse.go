package obj

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// The three things that a corner refers to.
const (
	positions = iota
	uvs
	normals
)

var nouns = [3]string{"vertex", "texture coordinate", "normal"}

// chunk is what one block holds. Its lines and faces count from the start of the block.
type chunk struct {
	positions []mgl64.Vec3
	colours   []mesh.Colour // by position, as far as the last that has one
	uvs       []mesh.UV
	normals   []mesh.Normal
	sizes     []int32
	refs      [3]references
	events    []event
	skipped   []string // kinds of statement that were left out
	lines     int
	err       *objio.LineError
}

// references holds one of the indices of each corner, counted from 1, as far as the last corner that has one.
type references struct {
	indices []int32
	// relative lists the corners whose index was negative. Until the blocks are joined, it counts from this one.
	relative        []int32
	highest, lowest extreme // of the absolute and of the relative indices
}

type extreme struct {
	index, written int32
	line           int
}

// event is a statement that applies to the faces from face on.
type event struct {
	face    int
	keyword string // o, g, s, mtllib or usemtl
	text    string
}

func parseBlock(text []byte) *chunk {
	c := new(chunk)
	text = textfile.UnixLines(text)
	for len(text) > 0 && c.err == nil {
		length := c.plainLine(text)
		if length > 0 {
			c.lines++
			text = text[length:]
			continue
		}
		number := c.lines + 1
		var line []byte
		line, text = c.cutStatement(text)
		cause := c.statement(line, number)
		if cause != "" {
			c.err = &objio.LineError{Line: number, Cause: cause}
		}
	}
	return c
}

// cutStatement takes a line, and those that backslashes join to it.
func (c *chunk) cutStatement(text []byte) (line, rest []byte) {
	line, rest = c.cutLine(text)
	copied := false
	for continues(line) && len(rest) > 0 {
		line = line[:bytes.LastIndexByte(line, '\\')]
		if !copied {
			line = bytes.Clone(line) // so as not to write over the text
			copied = true
		}
		var more []byte
		more, rest = c.cutLine(rest)
		line = append(append(line, ' '), more...)
	}
	return line, rest
}

func (c *chunk) cutLine(text []byte) (line, rest []byte) {
	c.lines++
	if at := bytes.IndexByte(text, '\n'); at >= 0 {
		return text[:at], text[at+1:]
	}
	return text, nil
}

// continues reports a closing backslash. In a comment or a name that is just the end of a Windows path.
func continues(line []byte) bool {
	end := len(line)
	for end > 0 && line[end-1] <= ' ' {
		end--
	}
	if end == 0 || line[end-1] != '\\' || bytes.IndexByte(line, '#') >= 0 {
		return false
	}
	keyword, _ := cutWord(line)
	return !slices.Contains([]string{"o", "g", "usemtl", "mtllib"}, string(keyword)) || line[end-2] <= ' '
}

// cutWord returns the next word, or nothing at the end of the line or the start of a comment.
func cutWord(line []byte) (word, rest []byte) {
	start := 0
	for start < len(line) && line[start] <= ' ' {
		start++
	}
	end := start
	// A # straight after a point is no comment, but Microsoft's way to write NaN: -1.#IND.
	for end < len(line) && line[end] > ' ' && (line[end] != '#' || end > start && line[end-1] == '.') {
		end++
	}
	return line[start:end], line[end:]
}

// statement parses one, and returns what is wrong with it.
func (c *chunk) statement(line []byte, number int) (cause string) {
	keyword, rest := cutWord(line)
	switch string(keyword) {
	case "":
	case "v":
		cause = c.vertex(rest)
	case "vt":
		cause = c.uv(rest)
	case "vn":
		cause = c.normal(rest)
	case "f":
		cause = c.face(rest, number)
	case "o", "g", "s", "mtllib", "usemtl":
		c.events = append(c.events, event{len(c.sizes), string(keyword), textfile.String(bytes.TrimSpace(rest))})
	default:
		if tidied := tidy(keyword); !bytes.Equal(tidied, keyword) {
			return c.statement(append(tidied, rest...), number)
		}
		return c.unknown(keyword)
	}
	if cause != "" {
		if tidied := tidy(line); !bytes.Equal(tidied, bytes.ToLower(line)) {
			return c.statement(tidied, number)
		}
	}
	return cause
}

// tidy lowers the case, and makes plain spaces of the fancy ones and of the marks that joined files bring along.
func tidy(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' {
			return ' '
		}
		return unicode.ToLower(r)
	}, []byte(textfile.String(text)))
}

func (c *chunk) unknown(keyword []byte) (cause string) {
	for i, b := range keyword {
		if b >= 'a' && b <= 'z' {
			continue
		}
		// "v1.0" is a vertex that lost its space. Skipping it would shift every index after it.
		lostSpace := slices.Contains([]string{"v", "vt", "vn", "f"}, string(keyword[:i]))
		inName := i > 0 && (b == '_' || b >= '0' && b <= '9')
		if lostSpace || !inName {
			return words.Quoted(keyword) + " is not an OBJ statement"
		}
	}
	c.skip(words.Quoted(keyword) + " statements")
	return ""
}

func (c *chunk) skip(what string) {
	const most = 8
	if len(c.skipped) < most && !slices.Contains(c.skipped, what) {
		c.skipped = append(c.skipped, what)
	}
}

// numbers fills out from the line, and returns how many it holds. bad is the first word that is no finite number.
func numbers(line []byte, out []float64) (n int, bad []byte) {
	for word, rest := cutWord(line); len(word) > 0; word, rest = cutWord(rest) {
		value := words.Number(word)
		if bad == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
			bad = word
		}
		if n < len(out) {
			out[n] = value + 0 // turns -0 into 0
		}
		n++
	}
	return n, bad
}

func (c *chunk) vertex(line []byte) (cause string) {
	var v [7]float64 // x, y and z, and perhaps red, green, blue and alpha
	n, bad := numbers(line, v[:])
	if bad != nil {
		return words.Quoted(bad) + " is not a finite number"
	}
	if n < 3 {
		return fmt.Sprintf("a vertex needs 3 coordinates, and this has %d", n)
	}
	if mgl64.Vec3(v[:3]).Len() > scene.MaxCoordinate {
		return fmt.Sprintf("the vertex is more than %g from the origin", scene.MaxCoordinate)
	}
	if n >= 6 {
		if n != 7 {
			v[6] = 1
		}
		colour := mesh.Colour{words.Single(v[3]), words.Single(v[4]), words.Single(v[5]), words.Single(v[6])}
		c.colours = append(soup.Extend(c.colours, len(c.positions)), soup.NonZeroColour(colour))
	}
	c.positions = append(c.positions, mgl64.Vec3(v[:3]))
	return ""
}

// lenient reads an attribute. Exporters write NaN, in their C library's spelling, for those of a degenerate face; that
// is no reason to refuse the model, and reads as zero.
func lenient(line []byte, out []float64, least int) (cause string) {
	n, bad := numbers(line, out)
	switch {
	case bad == nil && n >= least:
	case words.NotANumber.Match(line):
		clear(out)
	case bad != nil:
		return words.Quoted(bad) + " is not a number"
	default:
		return fmt.Sprintf("%d numbers are needed here, and there are %d", least, n)
	}
	return ""
}

func (c *chunk) uv(line []byte) (cause string) {
	var v [2]float64
	cause = lenient(line, v[:], 1)
	if cause == "" {
		c.uvs = append(c.uvs, mesh.UV{words.Single(v[0]), words.Single(v[1])})
	}
	return cause
}

func (c *chunk) normal(line []byte) (cause string) {
	var v [3]float64
	cause = lenient(line, v[:], 3)
	if cause == "" {
		c.normals = append(c.normals, mesh.Normal{words.Single(v[0]), words.Single(v[1]), words.Single(v[2])})
	}
	return cause
}

func (c *chunk) face(line []byte, number int) (cause string) {
	var room [8][3]int32
	corners := room[:0]
	for word, rest := cutWord(line); len(word) > 0; word, rest = cutWord(rest) {
		corner, ok := parseCorner(word)
		if !ok {
			return words.Quoted(word) + " is not a face corner such as 3, 3/1, 3//2 or 3/1/2, " +
				"with indices that count from 1"
		}
		corners = append(corners, corner)
	}
	if len(corners) < 3 {
		return fmt.Sprintf("a face needs at least 3 corners, and this has %d", len(corners))
	}
	counts := [3]int{len(c.positions), len(c.uvs), len(c.normals)}
	for _, corner := range corners {
		at := len(c.refs[positions].indices)
		for kind, index := range corner {
			if index != 0 {
				c.refs[kind].add(at, index, int32(counts[kind]), number)
			}
		}
	}
	c.sizes = append(c.sizes, int32(len(corners)))
	return ""
}

func parseCorner(word []byte) (corner [3]int32, ok bool) {
	corner[positions], word = cutIndex(word)
	for kind := uvs; kind <= normals && len(word) > 0 && word[0] == '/'; kind++ {
		corner[kind], word = cutIndex(word[1:])
		if corner[kind] == 0 && len(word) > 0 && word[0] == '0' {
			word = word[1:] // some exporters write 0 for none
		}
	}
	return corner, corner[positions] != 0 && len(word) == 0
}

func (r *references) add(corner int, written, count int32, line int) {
	index := written
	if written < 0 {
		index = count + 1 + written
		if r.relative == nil || index < r.lowest.index {
			r.lowest = extreme{index, written, line}
		}
		r.relative = append(r.relative, int32(corner))
	} else if index > r.highest.index {
		r.highest = extreme{index, written, line}
	}
	r.indices = append(soup.Extend(r.indices, corner), index)
}
