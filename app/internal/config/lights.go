package config

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/display/view"
)

func (c *Config) readLightings(table *node) error {
	return table.each(func(n *node) error {
		lighting := c.Lightings[n.key]
		err := n.fields(field{"ambient", number(&lighting.Ambient, 0, 10)}, field{"lamps", func(n *node) error { return readLamps(n, &lighting) }})
		c.Lightings[n.key] = lighting
		return err
	})
}

func readLamps(list *node, lighting *view.Lighting) error {
	if list.kind != unstable.Array || len(list.children) > view.MaxLights {
		return list.mustBe(fmt.Sprintf("a list of at most %d tables", view.MaxLights))
	}
	lighting.Lights = [view.MaxLights]view.Light{}
	lighting.Count = len(list.children)
	for i, n := range list.children {
		l := view.Light{Colour: mgl64.Vec3{1, 1, 1}, Direction: mgl64.Vec3{0, 0, -1}, Attenuation: mgl64.Vec3{1, 0, 0}, Cutoff: 30}
		err := n.fields(
			field{"kind", choice(&l.Kind, "directional", "point", "spot")},
			field{"fixed_to", choice(&l.Anchor, "world", "eye", "heading")},
			field{"colour", vector(&l.Colour)},
			field{"position", vector(&l.Position)},
			field{"direction", vector(&l.Direction)},
			field{"attenuation", vector(&l.Attenuation)},
			field{"cutoff", number(&l.Cutoff, 0, 90)},
			field{"exponent", number(&l.Exponent, 0, 1000)},
		)
		if err != nil {
			return err
		}
		if a := l.Attenuation; l.Direction.Len() == 0 || a.Len() == 0 || min(a[0], a[1], a[2]) < 0 {
			return n.fault(errors.New("a lamp's direction cannot be zero, nor its attenuation zero or negative"))
		}
		lighting.Lights[i] = l
	}
	return nil
}
