// Package words reads and writes the words and numbers of text formats, however they were saved.
package words

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

// Reader gives the words of a text, and keeps its first error, so that a caller need check only now and then.
type Reader struct {
	Line int
	Err  error

	text, rest []byte // after this line; of this line
}

// Text converts a whole file to UTF-8 with plain spaces and LF line ends.
func Text(data []byte) []byte {
	text, _ := io.ReadAll(textfile.Decode(bytes.NewReader(data))) // from memory, and every byte has a meaning
	text = bytes.TrimRight(textfile.UnixLines(text), "\x00\x1a")
	if !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return text
	}
	return bytes.Map(func(r rune) rune {
		if r != '\n' && unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' {
			return ' '
		}
		return r
	}, []byte(textfile.String(text)))
}

// NewReader takes what Text gives.
func NewReader(text []byte) *Reader { return &Reader{text: text} }

// Left is the number of bytes that are still to be read.
func (r *Reader) Left() int { return len(r.text) + len(r.rest) }

// Fail notes a fault on the current line, unless there is one already.
func (r *Reader) Fail(cause string) {
	if r.Err == nil {
		r.Err = &objio.LineError{Line: max(1, r.Line), Cause: cause}
	}
}

// More reports whether the line has another word. A # starts a comment.
func (r *Reader) More() bool {
	for len(r.rest) > 0 && r.rest[0] <= ' ' {
		r.rest = r.rest[1:]
	}
	return len(r.rest) > 0 && r.rest[0] != '#' && r.Err == nil
}

// NextLine goes to the next line that has a word, and reports whether there is one.
func (r *Reader) NextLine() bool {
	r.rest = nil
	for !r.More() && len(r.text) > 0 && r.Err == nil {
		r.Line++
		r.rest, r.text, _ = bytes.Cut(r.text, []byte{'\n'})
	}
	return r.More()
}

// Rest takes what is left of the line, comment and all.
func (r *Reader) Rest() string {
	rest := string(bytes.TrimSpace(r.rest))
	r.rest = nil
	return rest
}

// Word takes the next word, from a later line if need be. It is empty at the end.
func (r *Reader) Word() []byte {
	if !r.More() && !r.NextLine() {
		return nil
	}
	end := 1
	// A # straight after a point is no comment, but Microsoft's way to write NaN: -1.#IND.
	for end < len(r.rest) && r.rest[end] > ' ' && (r.rest[end] != '#' || r.rest[end-1] == '.') {
		end++
	}
	word := r.rest[:end]
	r.rest = r.rest[end:]
	return word
}

// Float takes a number, which may be one of the spellings of NaN.
func (r *Reader) Float() float64 {
	word := r.Word()
	if word == nil {
		r.Fail("the file ends where a number is needed")
		return 0
	}
	x := Number(word)
	if math.IsNaN(x) && !NotANumber.Match(word) {
		r.Fail(Quoted(word) + " is not a number")
	}
	return x
}

// NotANumber matches the ways in which C libraries write NaN and infinity.
var NotANumber = regexp.MustCompile(`(?i)\b(nan|inf)|1\.#`)

// Coordinate takes a number that a point may have.
func (r *Reader) Coordinate() float64 {
	x := r.Float()
	if !(math.Abs(x) <= scene.MaxCoordinate) {
		r.Fail(fmt.Sprintf("%g is not a finite number within %g of the origin", x, scene.MaxCoordinate))
		return 0
	}
	return x + 0 // turns -0 into 0
}

// Point takes three coordinates.
func (r *Reader) Point() mgl64.Vec3 {
	return mgl64.Vec3{r.Coordinate(), r.Coordinate(), r.Coordinate()}
}

// Whole takes a whole number from 0 to most. what names it in an error.
func (r *Reader) Whole(what string, most int) int {
	x := r.Float()
	if !(x >= 0 && x <= float64(most) && x == math.Trunc(x)) {
		r.Fail(fmt.Sprintf("%s is %g, and must be a whole number from 0 to %d", what, x, most))
		return 0
	}
	return int(x)
}

// Quoted shortens a word for an error.
func Quoted(word []byte) string {
	if utf8.RuneCount(word) > 24 {
		return fmt.Sprintf("%.24q…", word)
	}
	return fmt.Sprintf("%q", word)
}

// Single narrows an attribute. One that is not a number becomes zero.
func Single(x float64) float32 {
	if math.IsNaN(x) {
		return 0
	}
	return float32(mgl64.Clamp(x, -math.MaxFloat32, math.MaxFloat32))
}

// OneLine keeps a name from being read as anything else: as a second line, or as joined to the next.
func OneLine(name string) string {
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
	if bare, found := strings.CutSuffix(name, `\`); found {
		return bare + "_"
	}
	return name
}

// Append writes a space, and the fewest digits that read back as x.
func Append(text []byte, x float64, bits int) []byte {
	if bits == 64 {
		if text, ok := appendMillionths(text, x); ok {
			return text
		}
	}
	format := byte('f')
	if size := math.Abs(x); size != 0 && (size < 1e-9 || size > 1e18) {
		format = 'e'
	}
	return strconv.AppendFloat(append(text, ' '), x+0, format, -1, bits) // adding zero turns -0 into 0
}

// AppendPoint is Append for three numbers.
func AppendPoint(text []byte, p mgl64.Vec3, bits int) []byte {
	return Append(Append(Append(text, p[0], bits), p[1], bits), p[2], bits)
}
