package dxf

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/objio"
)

// The limits of a file. A pair is a code with its value.
const mostBytes, mostPairs = 256 << 20, 20_000_000

type pair struct {
	code   int
	text   string
	number float64
}

// record is a kind, such as LINE, and the pairs up to the next.
type record struct {
	kind  string
	line  int
	pairs []pair
	// vertices are those of a POLYLINE.
	vertices []*record
}

func isNumeric(code int) bool { return code >= 10 && code <= 99 || code >= 210 && code <= 239 }

// recordsOf reads a whole file.
func recordsOf(r io.Reader) (records []*record, err error) {
	data, err := io.ReadAll(io.LimitReader(textfile.Decode(r), mostBytes+1))
	if err != nil || len(data) > mostBytes {
		return nil, cmp.Or(err, fmt.Errorf("it is larger than the limit of %d MB", mostBytes>>20))
	}
	lines := bufio.NewScanner(bytes.NewReader(textfile.UnixLines(data)))
	line := 0
	next := func() (string, bool) {
		line++
		hasMore := lines.Scan()
		return strings.TrimSpace(lines.Text()), hasMore
	}
	fault := func(format string, args ...any) error {
		return &objio.LineError{Line: line, Cause: fmt.Sprintf(format, args...)}
	}
	for range mostPairs {
		word, hasMore := next()
		code, err := strconv.Atoi(word)
		switch {
		case strings.HasPrefix(word, "AutoCAD Binary DXF"):
			return nil, errors.New("it is a binary DXF; save it as text")
		case lines.Err() != nil:
			return nil, lines.Err()
		case !hasMore && len(records) > 0 && records[len(records)-1].kind == "ENDSEC":
			return records, nil
		case !hasMore:
			return nil, fault("the file ends too soon")
		case word == "":
			continue
		case err != nil:
			return nil, fault("%.20q is no group code of a DXF file", word)
		}
		p := pair{code: code}
		p.text, _ = next()
		if isNumeric(code) {
			p.number, err = strconv.ParseFloat(p.text, 64)
		}
		switch {
		case err != nil || math.IsNaN(p.number) || math.IsInf(p.number, 0):
			return nil, fault("%.20q is no number", p.text)
		case code == 0 && strings.EqualFold(p.text, "EOF"):
			return records, nil
		case code == 0:
			records = append(records, &record{kind: strings.ToUpper(p.text), line: line})
		case len(records) > 0:
			records[len(records)-1].pairs = append(records[len(records)-1].pairs, p)
		}
	}
	return nil, fault("it has more than the limit of %d values", mostPairs)
}

func (r *record) first(code int) (pair, bool) {
	for _, p := range r.pairs {
		if p.code == code {
			return p, true
		}
	}
	return pair{}, false
}

// name is in capitals, since a file's names have no case.
func (r *record) name(code int) string {
	p, _ := r.first(code)
	if !utf8.ValidString(p.text) { // it is in a code page, whose letters ToUpper would make all the same
		return p.text
	}
	return strings.ToUpper(p.text)
}

func (r *record) numberOr(code int, usual float64) float64 {
	if p, found := r.first(code); found {
		return p.number
	}
	return usual
}

func (r *record) number(code int) float64 { return r.numberOr(code, 0) }

func (r *record) hasFlag(bits int) bool { return int(r.number(70))&bits != 0 }

func (r *record) point(code int) curve.Point { return curve.Point{r.number(code), r.number(code + 10)} }

func (r *record) vector(code int) mgl64.Vec3 { return r.point(code).Vec3(r.number(code + 20)) }

// normal is that of an entity's own plane.
func (r *record) normal() mgl64.Vec3 {
	return cmp.Or(geom.Unit(r.point(210).Vec3(r.numberOr(230, 1))), mgl64.Vec3{0, 0, 1})
}

func (r *record) numbers(code int) (all []float64) {
	for _, p := range r.pairs {
		if p.code == code {
			all = append(all, p.number)
		}
	}
	return all
}

func (r *record) points(code int) (all []curve.Point) {
	xs, ys := r.numbers(code), r.numbers(code+10)
	for i := range min(len(xs), len(ys)) {
		all = append(all, curve.Point{xs[i], ys[i]})
	}
	return all
}
