package scene

import "github.com/scorp/scorp/internal/files/wire"

func init() {
	wire.Declare(wire.Kind[Body]{
		Code: wire.BodyCode,
		Write: func(r *wire.Record, b, _ *Body) {
			r.Bool(1, b.Static)
			r.Text(2, string(b.Shape))
			r.Floats(3, b.Mass, b.Friction, b.Bounce)
		},
		Read: func(f *wire.Fields) *Body {
			numbers := f.Floats(3, 3)
			return &Body{f.Bool(1), Shape(f.Text(2)), numbers[0], numbers[1], numbers[2]}
		},
	})
}
