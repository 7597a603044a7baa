package vk

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/shaders"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// Faces give way to the edges drawn on them, and the ground to the faces that lie on it. Both are half a pixel, so
// that where two surfaces meet the picture agrees with picking.
const facesBack, groundBack = 0.5, 0.52

// pipeline is compiled when it is first used, so that start-up pays only for the first frame.
type pipeline func() gpu.Pipeline

// meshPipeline is one for plain vertices, one for skinned ones, and one for instances.
type meshPipeline [3]pipeline

// lighting holds the constants of shaders/lighting.glsl, in order.
type lighting [3]uint32

func lightingOf(rig *view.Lighting, shadows bool) lighting {
	lamps := slices.ContainsFunc(rig.Lights[:rig.Count], func(l view.Light) bool { return l.Kind != view.Directional })
	return lighting{uint32(rig.Count), uint32(oneIf(lamps)), uint32(oneIf(shadows))}
}

// litPipelines are those that depend on the lighting.
type litPipelines struct {
	floor                    pipeline
	mesh, mirrored, twoSided meshPipeline
	painted                  [2][3]meshPipeline // solid or blended; by the side that is culled
}

// The sides that a pipeline can cull.
const (
	cullBack = iota
	cullFront
	cullNone
)

type pipelines struct {
	shadowPass, scenePass, picturePass *gpu.Pass

	shadow, glass   meshPipeline
	lit             func(lighting) *litPipelines
	grid            pipeline
	lines, points   [2]meshPipeline // hidden by faces; seen through them
	overlayFaces    pipeline
	overlayLines    [2]pipeline // likewise
	outline, panels pipeline
}

func newPipelines(d *gpu.Device, layout *gpu.Layout) pipelines {
	p := pipelines{
		shadowPass:  d.NewPass(gpu.PassKind{Depth: gpu.ShadowDepth, Samples: 1}),
		scenePass:   d.NewPass(gpu.PassKind{Colour: gpu.SRGB, Depth: gpu.Depth, Samples: d.Samples}),
		picturePass: d.NewPass(gpu.PassKind{Colour: gpu.Raw, Samples: 1, Keep: true}),
	}
	declare := func(vertex, fragment string, kind gpu.PipelineKind) pipeline {
		kind.Vertex = shaders.Code(vertex)
		if fragment != "" {
			kind.Fragment = shaders.Code(fragment)
		}
		return sync.OnceValue(func() gpu.Pipeline { return layout.NewPipeline(kind) })
	}
	forMeshes := func(vertex, fragment string, kind gpu.PipelineKind) meshPipeline {
		skinned, instanced := kind, kind
		instanced.PerInstance = slices.Repeat([]gpu.Attribute{gpu.Float3}, int(unsafe.Sizeof(instance{}))/12)
		skinned.Attributes = append([]gpu.Attribute{gpu.Shorts4, gpu.Float4}, kind.Attributes...)
		skinned.Stride = skinnedSize
		return meshPipeline{declare(vertex, fragment, kind), declare("skinned_"+vertex, fragment, skinned), declare("instanced_"+vertex, fragment, instanced)}
	}
	meshInput := []gpu.Attribute{gpu.Float3, gpu.TenTenTen2, gpu.Bytes4}
	known := map[lighting]*litPipelines{}
	p.lit = func(l lighting) *litPipelines {
		if known[l] == nil {
			constants := slices.Clone(l[:])
			solid := func(cull gpu.Cull) meshPipeline {
				return forMeshes("mesh.vert", "mesh.frag", gpu.PipelineKind{
					Pass: p.scenePass, Specialised: constants, Shape: gpu.Triangles, Attributes: meshInput, Stride: vertexSize,
					Cull: cull, TestDepth: true, WriteDepth: true, PushBack: facesBack,
				})
			}
			known[l] = &litPipelines{mesh: solid(gpu.CullBack), mirrored: solid(gpu.CullFront), twoSided: solid(gpu.CullNone), floor: declare("ground.vert", "floor.frag", gpu.PipelineKind{
				Pass: p.scenePass, Specialised: constants, Shape: gpu.Triangles, Cull: gpu.CullBack, TestDepth: true, WriteDepth: true, PushBack: groundBack,
			})}
			for i, blend := range []bool{false, true} {
				for side, cull := range []gpu.Cull{cullBack: gpu.CullBack, cullFront: gpu.CullFront, cullNone: gpu.CullNone} {
					known[l].painted[i][side] = forMeshes("painted.vert", "painted.frag", gpu.PipelineKind{
						Pass: p.scenePass, Specialised: constants, Shape: gpu.Triangles, Attributes: append(meshInput[:3:3], gpu.Float2), Stride: vertexSize,
						Cull: cull, TestDepth: true, WriteDepth: !blend, Blend: blend, PushBack: facesBack,
					})
				}
			}
		}
		return known[l]
	}
	p.shadow = forMeshes("shadow.vert", "", gpu.PipelineKind{
		Pass: p.shadowPass, Shape: gpu.Triangles, Attributes: meshInput[:1], Stride: vertexSize, TestDepth: true, WriteDepth: true, PushBack: 1,
	})
	p.grid = declare("ground.vert", "grid.frag", gpu.PipelineKind{Pass: p.scenePass, Shape: gpu.Triangles, TestDepth: true, Blend: true, PushBack: groundBack})
	for i, tested := range []bool{true, false} {
		wire := gpu.PipelineKind{Pass: p.scenePass, Shape: gpu.Lines, Attributes: meshInput[:2], Stride: vertexSize, TestDepth: tested, Blend: true}
		p.lines[i] = forMeshes("wire.vert", "unlit.frag", wire)
		wire.Shape = gpu.Points
		p.points[i] = forMeshes("wire.vert", "unlit.frag", wire)
	}
	p.glass = forMeshes("wire.vert", "unlit.frag", gpu.PipelineKind{Pass: p.scenePass, Shape: gpu.Triangles, Attributes: meshInput[:2], Stride: vertexSize, Blend: true})
	overlay := gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, Attributes: []gpu.Attribute{gpu.Float3, gpu.Bytes4}, Stride: int(unsafe.Sizeof(overlayVertex{})), TestDepth: true, Blend: true,
	}
	p.overlayFaces = declare("overlay.vert", "unlit.frag", overlay)
	overlay.Shape = gpu.Lines
	p.overlayLines[0] = declare("overlay.vert", "unlit.frag", overlay)
	overlay.TestDepth = false
	p.overlayLines[1] = declare("overlay.vert", "unlit.frag", overlay)
	p.outline = declare("screen.vert", "outline.frag", gpu.PipelineKind{Pass: p.picturePass, Shape: gpu.Triangles, Blend: true})
	p.panels = declare("panel.vert", "panel.frag", gpu.PipelineKind{
		Pass: p.picturePass, Shape: gpu.Triangles, Attributes: []gpu.Attribute{gpu.Float2, gpu.Float2, gpu.Bytes4}, Stride: int(unsafe.Sizeof(view.PanelVertex{})), Blend: true,
	})
	return p
}

// use binds a pipeline, and reports false if it could not be compiled.
func (r *Renderer) use(s *slot, p pipeline) bool {
	compiled := p()
	if r.device.Err() != nil {
		return false
	}
	s.commands.Use(compiled)
	return true
}
