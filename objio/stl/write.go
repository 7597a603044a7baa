package stl

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func write(target *objio.Target, s *scene.Scene) error {
	const batchSize = 1 << 16
	text := target.Encoding() == "text"
	// STL has no indices, so its readers join all the points that are equal.
	rounder := &untangle.Rounder{Progress: target.Progress}
	objects := slices.Collect(soup.Objects(s, target.FromScene()))
	total := 0
	for _, o := range objects {
		if err := o.KeepSolid(rounder, target.Warn); err != nil {
			return err
		}
		total += o.Counts().Triangles
	}
	done := 0
	var out []byte
	if !text {
		out = little.AppendUint32(fmt.Appendf(nil, "%-*s", commentSize, "scorp"), uint32(total))
	}
	for _, o := range objects {
		if text {
			out = append(out, "solid "+words.OneLine(o.Name)+"\n"...)
		}
		for _, t := range o.Triangles {
			var points [3]mgl64.Vec3
			for i, c := range t {
				for k, x := range o.At(c) {
					points[i][k] = float64(float32(x)) // so that the normal is that of what is written
				}
			}
			out = appendFacet(out, points, text)
			done++
			if len(out) <= batchSize {
				continue
			}
			if _, err := target.Write(out); err != nil {
				return err
			}
			if err := target.Progress(float64(done) / float64(total)); err != nil {
				return err
			}
			out = out[:0]
		}
		if text {
			out = append(out, "endsolid "+words.OneLine(o.Name)+"\n"...)
		}
	}
	_, err := target.Write(out)
	return err
}

func appendFacet(out []byte, points [3]mgl64.Vec3, text bool) []byte {
	normal := geom.Unit(geom.VectorArea(points[:]))
	if text {
		out = append(out, "facet normal"...)
		out = words.AppendPoint(out, normal, 32)
		out = append(out, "\n outer loop\n"...)
		for _, p := range points {
			out = append(out, "  vertex"...)
			out = words.AppendPoint(out, p, 32)
			out = append(out, '\n')
		}
		return append(out, " endloop\nendfacet\n"...)
	}
	for _, p := range [4]mgl64.Vec3{normal, points[0], points[1], points[2]} {
		for _, x := range p {
			out = little.AppendUint32(out, math.Float32bits(float32(x)+0))
		}
	}
	return append(out, 0, 0)
}
