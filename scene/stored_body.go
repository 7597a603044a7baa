package scene

import "github.com/scorp/scorp/internal/files/wire"

// The fields of a stored body.
const (
	tagBodyStatic wire.Tag = iota + 1
	tagBodyShape
	tagBodyNumbers // mass, friction and bounce
)

func init() {
	wire.Declare(wire.Kind[Body]{
		Code: wire.BodyCode,
		Write: func(r *wire.Record, b, _ *Body) {
			r.Bool(tagBodyStatic, b.Static)
			r.Text(tagBodyShape, string(b.Shape))
			r.Floats(tagBodyNumbers, b.Mass, b.Friction, b.Bounce)
		},
		Read: func(f *wire.Fields) *Body {
			numbers := f.Floats(tagBodyNumbers, 3)
			return &Body{
				Static:   f.Bool(tagBodyStatic),
				Shape:    Shape(f.Text(tagBodyShape)),
				Mass:     numbers[0],
				Friction: numbers[1],
				Bounce:   numbers[2],
			}
		},
	})
}
