package script

import (
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/ojrac/opensimplex-go"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/geom"
)

type (
	uniformParams struct {
		Low  float64 `help:"the least"`
		High float64 `default:"1" help:"what it stays under"`
	}
	integerParams struct {
		Low  int `arg:"required" help:"the least"`
		High int `arg:"required" help:"the most"`
	}
)

// randomClass draws only on PCG's own sequence, so that a seed gives the same numbers in every release.
var randomClass = newClass("random generator", map[string]*classMethod[*rand.PCG]{
	"uniform": methodOf("A number between two.", func(source *rand.PCG, p uniformParams) (float64, error) {
		return p.Low + (p.High-p.Low)*fraction(source), nil
	}),
	"integer": methodOf("A whole number from one to another.", func(source *rand.PCG, p integerParams) (int, error) {
		if p.High < p.Low {
			return 0, errors.New("high is less than low")
		}
		return p.Low + int(fraction(source)*float64(p.High-p.Low+1)), nil
	}),
	"direction": methodOf("A vector of length one.", func(source *rand.PCG, _ nothing) (vector, error) {
		height := 2*fraction(source) - 1
		sin, cos := geom.SinCos(360 * fraction(source))
		radius := math.Sqrt(1 - height*height)
		return vector{radius * cos, height, radius * sin}, nil
	}),
})

// fraction is from 0 up to 1.
func fraction(source *rand.PCG) float64 { return float64(source.Uint64()>>11) / (1 << 53) }

func newRandom(
	_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var seed int64
	if err := starlark.UnpackArgs(b.Name(), positional, named, "seed?", &seed); err != nil {
		return nil, err
	}
	return randomClass.of(rand.NewPCG(uint64(seed), 0)), nil
}

type seededNoise struct {
	opensimplex.Noise
	seed int64
}

// latestNoise saves shuffling a table for each point.
var latestNoise atomic.Pointer[seededNoise]

func noise(
	_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var point starlark.Value
	var seed int64
	if err := starlark.UnpackArgs(b.Name(), positional, named, "point", &point, "seed?", &seed); err != nil {
		return nil, err
	}
	const farthest = 1e9
	p, ok := vectorOf(point)
	if !ok || !(p.Len() < farthest) {
		return nil, errors.New("noise: point must be three numbers, within 1e9 of zero")
	}
	field := latestNoise.Load()
	if field == nil || field.seed != seed {
		field = &seededNoise{opensimplex.New(seed), seed}
		latestNoise.Store(field)
	}
	return starlark.Float(field.Eval3(p[0], p[1], p[2])), nil
}
