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

// shadowBack is between the two.
const shadowBack = 0.51

// pipeline is compiled when it is first used, so that start-up pays only for the first frame.
type pipeline func() gpu.Pipeline

// meshPipeline has a pipeline for each kind of vertices.
type meshPipeline struct{ plain, skinned, instanced pipeline }

func (m *meshPipeline) of(o *plannedObject) *pipeline {
	switch {
	case o.instanceData != nil:
		return &m.instanced
	case o.skinned:
		return &m.skinned
	}
	return &m.plain
}

// sidedPipeline has a pipeline for each side that can be culled.
type sidedPipeline struct{ cullBack, cullFront, cullNone meshPipeline }

// showing gives the pipelines that draw only the front of an object's faces, and only the back.
func (s *sidedPipeline) showing(o *plannedObject) (front, back *meshPipeline) {
	if o.uniforms.mirrored > 0 {
		return &s.cullFront, &s.cullBack
	}
	return &s.cullBack, &s.cullFront
}

// lighting mirrors the specialisation constants of shaders/lighting.glsl.
type lighting struct {
	count                      int
	anyLamp, shadows, physical bool
	matcap                     view.Matcap
}

func lightingOf(style *view.Style, shadows bool) lighting {
	l := &style.Lighting
	isLamp := func(light view.Light) bool { return light.Kind != view.Directional }
	return lighting{
		count:    l.Count,
		anyLamp:  slices.ContainsFunc(l.Lights[:l.Count], isLamp),
		shadows:  shadows,
		matcap:   style.Matcap,
		physical: style.Environment != nil,
	}
}

// litPipelines are those that depend on the lighting.
type litPipelines struct {
	compiler
	floor           pipeline
	mesh            sidedPipeline // for faces with no material
	opaque, blended sidedPipeline // for faces with one
}

// compiler declares pipelines, and lists those that have been compiled.
type compiler struct {
	layout   *gpu.Layout
	compiled []gpu.Pipeline
}

type pipelines struct {
	*compiler
	shadowPass, scenePass, picturePass *gpu.Pass
	depthPass, maskPass                *gpu.Pass
	byLighting                         map[lighting]*litPipelines

	// Faces do not hide what an X-ray pipeline draws.
	shadow, maskedShadow       meshPipeline
	lines, points              meshPipeline
	xRayLines, xRayPoints      meshPipeline
	xRayFaces                  meshPipeline
	overlayFaces, overlayLines pipeline
	xRayOverlayFaces           pipeline
	xRayOverlayLines           pipeline
	grid, outline, panels      pipeline
	caps, picture              pipeline
	hiddenFaces, glow          meshPipeline

	depth                     meshPipeline
	occlusion, soften, darken pipeline
	footprint, contact        pipeline
}

// A shader takes the fields of a vertex in order, as far as it needs them.
var (
	upToPosition = []gpu.Attribute{gpu.Float3}
	upToNormal   = []gpu.Attribute{gpu.Float3, gpu.TenTenTen2}
	upToColour   = []gpu.Attribute{gpu.Float3, gpu.TenTenTen2, gpu.Bytes4}
	upToUV       = []gpu.Attribute{gpu.Float3, gpu.TenTenTen2, gpu.Bytes4, gpu.Float2, gpu.Halves2}
	allButNormal = []gpu.Attribute{gpu.Float3, gpu.Unread4, gpu.Bytes4, gpu.Float2, gpu.Halves2}
)

func newPipelines(d *gpu.Device, layout *gpu.Layout, samples int) pipelines {
	p := pipelines{
		compiler:    &compiler{layout: layout},
		shadowPass:  d.NewPass(gpu.PassKind{Depth: gpu.ShadowDepth, Samples: 1}),
		scenePass:   d.NewPass(gpu.PassKind{Colour: gpu.SRGB, Depth: gpu.Depth, Samples: samples}),
		picturePass: d.NewPass(gpu.PassKind{Colour: gpu.Raw, Samples: 1, Keep: true}),
		depthPass:   d.NewPass(gpu.PassKind{Depth: gpu.Depth, Samples: 1}),
		maskPass:    d.NewPass(gpu.PassKind{Colour: gpu.RGBA, Samples: 1}),
		byLighting:  map[lighting]*litPipelines{},
	}
	p.shadow = p.declareForMeshes("shadow.vert", "", gpu.PipelineKind{
		Pass: p.shadowPass, Shape: gpu.Triangles, Attributes: upToPosition, Stride: vertexSize,
		TestDepth: true, WriteDepth: true, PushBack: 1,
	})
	p.maskedShadow = p.declareForMeshes("masked_shadow.vert", "masked_shadow.frag", gpu.PipelineKind{
		Pass: p.shadowPass, Shape: gpu.Triangles, Attributes: allButNormal, Stride: vertexSize,
		TestDepth: true, WriteDepth: true, PushBack: 1,
	})
	p.grid = p.declare("ground.vert", "grid.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, TestDepth: true, Blend: true, PushBack: groundBack,
	})

	const depthTested, xRay = true, false
	wire := func(shape gpu.Shape, testDepth bool) meshPipeline {
		return p.declareForMeshes("wire.vert", "unlit.frag", gpu.PipelineKind{
			Pass: p.scenePass, Shape: shape, Attributes: upToNormal, Stride: vertexSize,
			TestDepth: testDepth, Blend: true,
		})
	}
	p.lines = wire(gpu.Lines, depthTested)
	p.points = wire(gpu.Points, depthTested)
	p.xRayLines = wire(gpu.Lines, xRay)
	p.xRayPoints = wire(gpu.Points, xRay)
	p.xRayFaces = wire(gpu.Triangles, xRay)

	overlay := func(shape gpu.Shape, testDepth bool) pipeline {
		return p.declare("overlay.vert", "unlit.frag", gpu.PipelineKind{
			Pass: p.scenePass, Shape: shape, TestDepth: testDepth, Blend: true,
			Attributes: []gpu.Attribute{gpu.Float3, gpu.Bytes4}, Stride: int(unsafe.Sizeof(overlayVertex{})),
		})
	}
	p.overlayFaces = overlay(gpu.Triangles, depthTested)
	p.overlayLines = overlay(gpu.Lines, depthTested)
	p.xRayOverlayFaces = overlay(gpu.Triangles, xRay)
	p.xRayOverlayLines = overlay(gpu.Lines, xRay)

	p.caps = p.declare("overlay.vert", "unlit.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, TestDepth: true, WriteDepth: true, Blend: true, PushBack: facesBack,
		Attributes: []gpu.Attribute{gpu.Float3, gpu.Bytes4}, Stride: int(unsafe.Sizeof(overlayVertex{})),
	})
	p.picture = p.declare("ground.vert", "picture.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, TestDepth: true, Blend: true, PushBack: groundBack,
	})
	p.hiddenFaces = p.declareForMeshes("wire.vert", "unlit.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, Attributes: upToNormal, Stride: vertexSize,
		TestDepth: true, Behind: true, Blend: true,
	})
	p.glow = p.declareForMeshes("wire.vert", "unlit.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, Attributes: upToNormal, Stride: vertexSize,
		Cull: gpu.CullBack, TestDepth: true, Behind: true, Blend: true, Glow: true,
	})
	p.declareOcclusion()
	p.outline = p.declare("screen.vert", "outline.frag", gpu.PipelineKind{
		Pass: p.picturePass, Shape: gpu.Triangles, Blend: true,
	})
	p.panels = p.declare("panel.vert", "panel.frag", gpu.PipelineKind{
		Pass: p.picturePass, Shape: gpu.Triangles, Blend: true,
		Attributes: []gpu.Attribute{gpu.Float2, gpu.Float2, gpu.Bytes4}, Stride: int(unsafe.Sizeof(view.PanelVertex{})),
	})
	return p
}

func (p *pipelines) declareOcclusion() {
	p.depth = p.declareForMeshes("depth.vert", "", gpu.PipelineKind{
		Pass: p.depthPass, Shape: gpu.Triangles, Attributes: upToPosition, Stride: vertexSize,
		TestDepth: true, WriteDepth: true,
	})
	mask := gpu.PipelineKind{Pass: p.maskPass, Shape: gpu.Triangles}
	p.occlusion = p.declare("screen.vert", "occlusion.frag", mask)
	p.soften = p.declare("screen.vert", "soften.frag", mask)
	p.footprint = p.declare("screen.vert", "footprint.frag", mask)
	p.darken = p.declare("screen.vert", "darken.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, Blend: true,
	})
	p.contact = p.declare("ground.vert", "contact.frag", gpu.PipelineKind{
		Pass: p.scenePass, Shape: gpu.Triangles, Cull: gpu.CullBack, TestDepth: true, Blend: true,
		PushBack: shadowBack,
	})
}

// lit returns the pipelines for a lighting, and declares them if it is new.
func (p *pipelines) lit(l lighting) *litPipelines {
	if known := p.byLighting[l]; known != nil {
		return known
	}
	p.makeRoomForLighting()
	specialised := []uint32{
		uint32(l.count), uint32(oneIf(l.anyLamp)), uint32(oneIf(l.shadows)),
		uint32(l.matcap), uint32(oneIf(l.physical)),
	}
	faces := gpu.PipelineKind{
		Pass: p.scenePass, Specialised: specialised, Shape: gpu.Triangles, Attributes: upToColour, Stride: vertexSize,
		TestDepth: true, WriteDepth: true, PushBack: facesBack,
	}
	opaque := faces
	opaque.Attributes = upToUV
	blended := opaque
	blended.WriteDepth = false
	blended.Blend = true
	lit := &litPipelines{compiler: compiler{layout: p.layout}}
	lit.mesh = lit.declareSided("mesh.vert", "mesh.frag", faces)
	lit.opaque = lit.declareSided("painted.vert", "painted.frag", opaque)
	lit.blended = lit.declareSided("painted.vert", "painted.frag", blended)
	lit.floor = lit.declare("ground.vert", "floor.frag", gpu.PipelineKind{
		Pass: p.scenePass, Specialised: specialised, Shape: gpu.Triangles, Cull: gpu.CullBack,
		TestDepth: true, WriteDepth: true, PushBack: groundBack,
	})
	p.byLighting[l] = lit
	return lit
}

// mostLightings bounds the memory of their pipelines, each of which takes megabytes in a software driver.
const mostLightings = 3

// makeRoomForLighting comes before a frame has bound any lit pipeline.
func (p *pipelines) makeRoomForLighting() {
	if len(p.byLighting) < mostLightings {
		return
	}
	for _, lit := range p.byLighting {
		p.layout.FreePipelines(lit.compiled)
	}
	clear(p.byLighting)
}

// declare names a pipeline's shaders by their source files. It may have no fragment shader.
func (p *compiler) declare(vertex, fragment string, kind gpu.PipelineKind) pipeline {
	return p.declareVariant(view.PlainShader, vertex, fragment, kind)
}

func (p *compiler) declareVariant(v view.ShaderVariant, vertex, fragment string, kind gpu.PipelineKind) pipeline {
	kind.Vertex = shaders.Code(view.Shader{Source: vertex, Variant: v})
	if fragment != "" {
		kind.Fragment = shaders.Code(view.Shader{Source: fragment})
	}
	return sync.OnceValue(func() gpu.Pipeline {
		made := p.layout.NewPipeline(kind)
		p.compiled = append(p.compiled, made)
		return made
	})
}

func (p *compiler) declareForMeshes(vertex, fragment string, kind gpu.PipelineKind) meshPipeline {
	skinned := kind
	skinned.Attributes = append([]gpu.Attribute{gpu.Shorts4, gpu.Float4}, kind.Attributes...)
	skinned.Stride = skinnedSize
	instanced := kind
	const vectors = int(unsafe.Sizeof(instance{}) / unsafe.Sizeof([3]float32{}))
	instanced.PerInstance = slices.Repeat([]gpu.Attribute{gpu.Float3}, vectors)
	return meshPipeline{
		plain:     p.declare(vertex, fragment, kind),
		skinned:   p.declareVariant(view.SkinnedShader, vertex, fragment, skinned),
		instanced: p.declareVariant(view.InstancedShader, vertex, fragment, instanced),
	}
}

func (p *compiler) declareSided(vertex, fragment string, kind gpu.PipelineKind) sidedPipeline {
	culling := func(side gpu.Cull) meshPipeline {
		kind.Cull = side
		return p.declareForMeshes(vertex, fragment, kind)
	}
	return sidedPipeline{
		cullBack:  culling(gpu.CullBack),
		cullFront: culling(gpu.CullFront),
		cullNone:  culling(gpu.CullNone),
	}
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
