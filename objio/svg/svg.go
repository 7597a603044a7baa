// Package svg reads the shapes of an SVG file as a sheet, and writes the outlines of one. Import it for that effect.
package svg

import (
	"fmt"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/flat"
	"github.com/scorp/scorp/scene"
)

func init() {
	objio.Register(objio.Format{Name: "SVG", Extensions: []string{".svg"}, Unit: "mm", Read: read, Write: write})
}

// write draws hairlines, as a laser cutter wants them. A page's y runs down.
func write(target *objio.Target, s *scene.Scene) error {
	loops, err := flat.Outlines(target, s)
	if err != nil {
		return err
	}
	box := curve.BoxOf(slices.Concat(loops...)...)
	size := box.Max.Sub(box.Min)
	place := func(p curve.Point) string { return fmt.Sprintf("%.6f %.6f", p[0]-box.Min[0], box.Max[1]-p[1]) }
	fmt.Fprintf(target, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%.6[1]fmm" height="%.6[2]fmm" viewBox="0 0 %.6[1]f %.6[2]f">
`, size[0], size[1])
	for _, loop := range loops {
		fmt.Fprint(target, `<path fill="none" stroke="#000" stroke-width="0.1" d="M`, place(loop[0].From))
		for _, segment := range loop {
			if !segment.IsArc() {
				fmt.Fprint(target, " L", place(segment.To))
				continue
			}
			isClockwise := int(max(0, math.Copysign(1, -segment.Sweep)))
			for _, share := range []float64{0.5, 1} { // the ends of a half circle say little of its centre
				fmt.Fprintf(target, " A%.6[1]f %.6[1]f 0 0 %[2]d %[3]s", segment.Radius(), isClockwise,
					place(segment.At(share)))
			}
		}
		fmt.Fprintln(target, ` Z"/>`)
	}
	_, err = fmt.Fprintln(target, "</svg>")
	return err
}
