package vk

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/scene"
)

// stroke is a run of faces that has a material.
type stroke struct {
	object *plannedObject
	chunk  *plannedChunk
	run
	depth float32
}

// paints reports a chunk that the plain pipeline cannot draw.
func (p *painter) paints(c *chunk) bool { return c.runs != nil || p.style.Checker }

func (p *painter) materialOf(r run) scene.Material {
	if m, ok := p.textures.of.Material(r.material); ok && !p.style.Checker {
		return m
	}
	return plainMaterial
}

var plainMaterial = scene.NewMaterial("")

// gatherStrokes sorts the solid ones by material, and the transparent ones from far to near.
func (p *painter) gatherStrokes() {
	solid, seeThrough := p.stage.solid[:0], p.stage.transparent[:0]
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		for k := o.first; k < o.end; k++ {
			c := &p.stage.chunks[k]
			runs := c.runs
			if runs == nil && p.style.Checker {
				runs = []run{{first: c.starts[0], count: c.starts[1] - c.starts[0]}, {selected: true, first: c.starts[1], count: c.starts[2] - c.starts[1]}}
			}
			for _, r := range runs {
				m := p.materialOf(r)
				toEye := &o.uniforms.modelView
				if c.away && !m.TwoSided && !p.style.BackFaces {
					continue
				}
				if s := (stroke{o, c, r, toEye[2]*r.middle[0] + toEye[6]*r.middle[1] + toEye[10]*r.middle[2] + toEye[14]}); m.Transparent() {
					seeThrough = append(seeThrough, s)
				} else {
					solid = append(solid, s)
				}
			}
		}
	}
	slices.SortStableFunc(solid, func(a, b stroke) int { return cmp.Compare(a.material, b.material) })
	slices.SortStableFunc(seeThrough, func(a, b stroke) int { return cmp.Compare(a.depth, b.depth) })
	p.stage.solid, p.stage.transparent = solid, seeThrough
}

func (p *painter) paint(strokes []stroke) {
	var last stroke
	for _, s := range strokes {
		m := p.materialOf(s.run)
		mirrored := int(s.object.uniforms.mirrored)
		blends := int(oneIf(m.Transparent()))
		sides := [2]int{mirrored, -1}
		if both := m.TwoSided || p.style.BackFaces; both && blends == 1 {
			sides = [2]int{1 - mirrored, mirrored} // the far side first
		} else if both {
			sides[0] = cullNone
		}
		if s.object != last.object {
			p.turnTo(s.object)
		}
		if s.object != last.object || s.material != last.material || s.selected != last.selected {
			p.dip(&m, s)
		}
		last = s
		for _, side := range sides {
			if side < 0 {
				break
			} else if p.through(p.lit.painted[blends][side].of(s.object)) {
				p.stats.Triangles += p.drawIndices(s.chunk, s.first, s.count) / 3
			}
		}
	}
}

// dip sets up a material for the draws that follow.
func (p *painter) dip(m *scene.Material, s stroke) {
	var bumpy bool
	for place, source := range m.Maps() {
		set, own := p.textures.setOf(source)
		bumpy = bumpy || own && place == 1
		if place == 0 && p.style.Checker {
			set = p.textures.checker.set
		}
		p.commands.BindTexture(set, place)
	}
	tint, strength := warmth, 0.08*s.object.uniforms.outlined // faint, so that a material can be judged while it is selected
	if s.selected {
		tint, strength = accent, 0.6
	}
	pushed := constants(tint, strength, float32(m.Cutoff)*oneIf(m.Alpha == scene.Masked), oneIf(m.Transparent()), oneIf(bumpy), oneIf(m.TwoSided))
	for i, v := range [4][4]float32{vec4(m.Colour, m.Opacity), vec4(m.Ambient, m.Metallic), vec4(m.Specular, m.Shininess), vec4(m.Emissive, 0)} {
		copy(pushed[8+4*i:], v[:])
	}
	p.commands.Push(pushed)
}

// castShadows leaves out what light passes through.
func (p *painter) castShadows(c *plannedChunk) {
	if c.runs == nil {
		p.drawLists(c, plainFaces, selectedFaces)
	}
	for _, r := range c.runs {
		if m := p.materialOf(r); !m.Transparent() && m.Alpha != scene.Masked {
			p.drawIndices(c, r.first, r.count)
		}
	}
}
