package vk

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/scene"
)

// materialDraw is a run of faces that has a material.
type materialDraw struct {
	object *plannedObject
	chunk  *plannedChunk
	run
	z float32 // of its middle in eye space, which grows toward the eye
}

var plainMaterial = scene.NewMaterial("")

// needsMaterials reports a chunk that the plain pipeline cannot draw.
func (p *painter) needsMaterials(c *chunk) bool { return c.runs != nil || p.style.Checker }

func (p *painter) materialOf(r run) scene.Material {
	if m, ok := p.textures.scene.Material(r.material); ok && !p.style.Checker {
		return m
	}
	return plainMaterial
}

// listMaterialDraws sorts the opaque ones by material, and the transparent ones from far to near.
func (p *painter) listMaterialDraws() {
	opaque := p.stage.opaque[:0]
	transparent := p.stage.transparent[:0]
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		if !o.hasMaterials && !p.style.Checker {
			continue
		}
		for k := o.visible.first; k < o.visible.end; k++ {
			c := &p.stage.chunks[k]
			runs := c.runs
			if runs == nil && p.style.Checker {
				runs = []run{c.wholeList(plainFaces), c.wholeList(selectedFaces)}
			}
			for _, r := range runs {
				m := p.materialOf(r)
				if c.facesAway && !m.TwoSided && !p.style.BackFaces {
					continue
				}
				z := o.depthOf(r.middle)
				if m.Transparent() {
					transparent = append(transparent, materialDraw{o, c, r, z})
				} else {
					opaque = append(opaque, materialDraw{o, c, r, z})
				}
			}
		}
	}
	slices.SortStableFunc(opaque, func(a, b materialDraw) int { return cmp.Compare(a.material, b.material) })
	slices.SortStableFunc(transparent, func(a, b materialDraw) int { return cmp.Compare(a.z, b.z) })
	p.stage.opaque = opaque
	p.stage.transparent = transparent
}

func (p *painter) drawMaterials(draws []materialDraw) {
	var last materialDraw
	for _, d := range draws {
		m := p.materialOf(d.run)
		if d.object != last.object {
			p.bindObject(d.object)
		}
		if d.object != last.object || d.material != last.material || d.selected != last.selected {
			p.bindMaterial(&m, d)
		}
		last = d

		sided := &p.lit.opaque
		if m.Transparent() {
			sided = &p.lit.blended
		}
		front, back := sided.showing(d.object)
		switch {
		case !m.TwoSided && !p.style.BackFaces:
			p.drawRun(front, &d)
		case m.Transparent(): // the far side must be blended first
			p.drawRun(back, &d)
			p.drawRun(front, &d)
		default:
			p.drawRun(&sided.cullNone, &d)
		}
	}
}

func (p *painter) drawRun(with *meshPipeline, d *materialDraw) {
	if p.bindPipeline(with.of(d.object)) {
		p.stats.Triangles += p.drawIndices(d.chunk, d.first, d.count) / 3
	}
}

// bindMaterial sets up a material for the draws that follow.
func (p *painter) bindMaterial(m *scene.Material, d materialDraw) {
	const panoramaPlace, mapsPlace = 1, 2
	p.commands.BindTexture(cmp.Or(p.textures.panorama, p.textures.white).set, panoramaPlace)
	p.commands.BindTexture(p.mapsOf(m, p.style.Checker), mapsPlace)

	// An object's tint is faint, so that a material can be judged while it is selected.
	tint, strength := objectTint, 0.08*d.object.uniforms.outlined
	if d.selected {
		tint, strength = accent, 0.3
	}
	var cutoff float32
	if m.Alpha == scene.Masked {
		cutoff = float32(m.Cutoff)
	}
	pushed := constants(tint, strength, cutoff, oneIf(m.Transparent()), oneIf(m.Unlit), oneIf(m.TwoSided))

	// These follow colour and numbers in the block Draw of shaders/common.glsl.
	const firstColour = 8
	colours := [...][4]float32{
		vec4(m.Colour, m.Opacity),
		vec4(m.Ambient, m.Metallic),
		vec4(m.Specular, m.Shininess),
		vec4(m.Emissive.Mul(cmp.Or(m.Glow, 1)), m.Roughness),
	}
	for i, colour := range colours {
		copy(pushed[firstColour+4*i:], colour[:])
	}
	p.commands.Push(pushed)
}

// castMaskedShadows draws what castShadows leaves out of an object but for its holes.
func (p *painter) castMaskedShadows(o *plannedObject) {
	for i := o.casting.first; i < o.casting.end; i++ {
		c := &p.stage.casters[i]
		for _, r := range c.runs {
			m := p.materialOf(r)
			if m.Alpha == scene.Masked && p.bindPipeline(p.pipelines.maskedShadow.of(o)) {
				p.bindMaterial(&m, materialDraw{object: o, run: r})
				p.drawIndices(c, r.first, r.count)
			}
		}
	}
}

// castShadows leaves out what light passes through, all over or in places.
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
