package config

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/display/view"
)

func (c *Config) readLightings(table *node) error {
	return table.each(func(n *node) error {
		lighting := c.Lightings[n.key]
		err := n.fields(
			field{"ambient", number(&lighting.Ambient, 0, 10)},
			field{"lamps", func(list *node) error { return readLamps(list, &lighting) }},
		)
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
		lamp, err := lampOf(n)
		if err != nil {
			return err
		}
		lighting.Lights[i] = lamp
	}
	return nil
}

func lampOf(n *node) (view.Light, error) {
	lamp := view.Light{
		Colour:      mgl64.Vec3{1, 1, 1},
		Direction:   mgl64.Vec3{0, 0, -1},
		Attenuation: mgl64.Vec3{1, 0, 0},
		Cutoff:      30,
	}
	err := n.fields(
		field{"kind", choice(&lamp.Kind, "directional", "point", "spot")},
		field{"fixed_to", choice(&lamp.Anchor, "world", "eye", "heading")},
		field{"colour", vector(&lamp.Colour)},
		field{"position", vector(&lamp.Position)},
		field{"direction", vector(&lamp.Direction)},
		field{"attenuation", vector(&lamp.Attenuation)},
		field{"cutoff", number(&lamp.Cutoff, 0, 90)},
		field{"exponent", number(&lamp.Exponent, 0, 1000)},
	)
	if err != nil {
		return lamp, err
	}
	attenuates := lamp.Attenuation.Len() != 0 && slices.Min(lamp.Attenuation[:]) >= 0
	if lamp.Direction.Len() == 0 || !attenuates {
		return lamp, n.fault(errors.New("a lamp's direction cannot be zero, nor its attenuation zero or negative"))
	}
	return lamp, nil
}
