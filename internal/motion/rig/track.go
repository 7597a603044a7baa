package rig

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/scene"
)

// Sample appends to out the numbers that a track has at a time, which are none if it is empty.
func Sample(out []float64, t *scene.Track, seconds float64) []float64 {
	width, key, share, span := locate(t, seconds)
	for k := range width {
		at := key*width + k
		switch {
		case t.Curve == scene.Cubic:
			out = append(out, hermite(t.Values[3*key*width+k:], width, share, span))
		case share > 0:
			out = append(out, t.Values[at]+share*(t.Values[at+width]-t.Values[at]))
		default:
			out = append(out, t.Values[at])
		}
	}
	return out
}

// hermite interpolates one channel of a cubic track, from the key that values starts at. A key is its slope in, its
// value and its slope out, which lie width apart.
func hermite(values []float64, width int, share, span float64) float64 {
	x := values[width]
	if share > 0 {
		slopeOut, slopeIn, next := values[2*width], values[3*width], values[4*width]
		rest := 1 - share
		x += share*share*(3-2*share)*(next-x) + span*share*rest*(rest*slopeOut-share*slopeIn)
	}
	return x
}

// locate finds the key before a time, and the share of the span to the next that has passed.
func locate(t *scene.Track, seconds float64) (width, key int, share, span float64) {
	// Files keep times in single precision, and a frame must not fall just short of its own key.
	reached := seconds + 2e-7*math.Abs(seconds)
	key = sort.Search(len(t.Times), func(i int) bool { return t.Times[i] > reached }) - 1
	if key >= 0 && key+1 < len(t.Times) && t.Curve != scene.Step {
		span = t.Times[key+1] - t.Times[key]
		share = max(0, seconds-t.Times[key]) / span
	}
	return t.Width(), max(0, key), share, span
}

// Quat reads four numbers, of which w is the last.
func Quat(xs []float64) mgl64.Quat { return mgl64.Quat{V: mgl64.Vec3(xs), W: xs[3]}.Normalize() }

// SampleTurn is Sample for a track of turns that is not empty.
func SampleTurn(t *scene.Track, seconds float64) mgl64.Quat {
	_, key, share, _ := locate(t, seconds)
	if t.Curve != scene.Linear || share == 0 {
		return Quat(Sample(make([]float64, 0, 4), t, seconds))
	}
	from, to := Quat(t.Values[4*key:]), Quat(t.Values[4*key+4:])
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	return mgl64.QuatSlerp(from, to, share)
}
