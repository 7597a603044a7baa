package obj

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// plainLine takes a line in one pass if it has the commonest form, and returns its length; else 0, having changed
// nothing. It is only a short cut: statement reads such a line in the same way.
func (c *chunk) plainLine(text []byte) (length int) {
	switch {
	case len(text) < 2 || text[1] != ' ':
	case text[0] == 'v':
		return c.plainVertex(text)
	case text[0] == 'f':
		return c.plainFace(text)
	}
	return 0
}

// plainVertex takes three short decimals, one space apart.
func (c *chunk) plainVertex(text []byte) (length int) {
	var p mgl64.Vec3
	at := 2
	for k, after := range [3]byte{' ', ' ', '\n'} {
		x, n := words.Short(text[at:])
		at += n + 1
		if n == 0 || at > len(text) || text[at-1] != after || math.Abs(x) > scene.MaxCoordinate/2 {
			return 0
		}
		p[k] = x + 0
	}
	if c.positions == nil {
		c.positions = make([]mgl64.Vec3, 0, linesLike(at, text))
	}
	c.positions = append(c.positions, p)
	return at
}

// plainFace takes positive indices of vertices alone, one space apart.
func (c *chunk) plainFace(text []byte) (length int) {
	var corners [8]int32
	n := 0
	at := 1
	highest := int32(0)
	for ; at < len(text) && text[at] == ' ' && n < len(corners); n++ {
		from := at + 1
		index := int32(0)
		for at = from; at < len(text) && text[at]-'0' <= 9; at++ {
			index = index*10 + int32(text[at]-'0')
		}
		const mostDigits = 9 // that always fit
		if index == 0 || at-from > mostDigits {
			return 0
		}
		corners[n] = index
		highest = max(highest, index)
	}
	if n < 3 || at == len(text) || text[at] != '\n' {
		return 0
	}
	refs := &c.refs[positions]
	if highest > refs.highest.index {
		refs.highest = extreme{highest, highest, c.lines + 1}
	}
	if c.sizes == nil {
		faces := linesLike(at, text)
		c.sizes = make([]int32, 0, faces)
		refs.indices = make([]int32, 0, n*faces)
	}
	c.sizes = append(c.sizes, int32(n))
	refs.indices = append(refs.indices, corners[:n]...)
	return at + 1
}

// linesLike guesses how many lines of a length a text holds, with some to spare.
func linesLike(length int, text []byte) int { return len(text) / length * 9 / 8 }
