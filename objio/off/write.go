package off

import (
	"fmt"
	"strconv"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func write(target *objio.Target, s *scene.Scene) error {
	totals := s.Totals(s.Handles()...)
	points := fmt.Appendf(nil, "OFF\n%d %d %d\n", totals.Verts, totals.Faces, totals.Edges)
	var faces []byte
	count := 0
	for o := range soup.Objects(s, target.FromScene()) {
		numbers := make([]int, o.VertLimit())
		for v := range o.Verts() {
			numbers[v] = count
			count++
			line := words.AppendPoint(nil, geom.Point(&o.World, o.Position(v)), 64)
			points = append(points, line[1:]...) // without the space that leads it
			points = append(points, '\n')
		}
		for f := range o.Faces() {
			colour := o.Colour(o.FirstCorner(f))
			faces = strconv.AppendInt(faces, int64(o.FaceSize(f)), 10)
			for _, c := range o.Outline(nil, f) {
				faces = strconv.AppendInt(append(faces, ' '), int64(numbers[o.VertOf(c)]), 10)
				if o.Colour(c) != colour {
					target.LeaveOut("colours that vary across a face")
				}
			}
			if o.HasColours() {
				faces = fmt.Appendf(faces, " %.4f %.4f %.4f %.4f", colour[0], colour[1], colour[2], colour[3])
			}
			faces = append(faces, '\n')
		}
	}
	_, err := target.Write(append(points, faces...))
	return err
}
