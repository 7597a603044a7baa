package gpu

// #include <stdlib.h>
import "C"

import (
	"encoding/binary"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Shape is what a pipeline makes of its vertices.
type Shape vk.PrimitiveTopology

const (
	Triangles = Shape(vk.PrimitiveTopologyTriangleList)
	Lines     = Shape(vk.PrimitiveTopologyLineList)
	Points    = Shape(vk.PrimitiveTopologyPointList)
)

// Cull is the side of triangles to leave out. The front is counter-clockwise.
type Cull vk.CullModeFlagBits

const (
	CullNone  = Cull(vk.CullModeNone)
	CullBack  = Cull(vk.CullModeBackBit)
	CullFront = Cull(vk.CullModeFrontBit)
)

// Attribute is the type of a vertex input.
type Attribute vk.Format

const (
	Float2     = Attribute(vk.FormatR32g32Sfloat)
	Float3     = Attribute(vk.FormatR32g32b32Sfloat)
	Float4     = Attribute(vk.FormatR32g32b32a32Sfloat)
	Shorts4    = Attribute(vk.FormatR16g16b16a16Uint)
	Halves2    = Attribute(vk.FormatR16g16Sfloat)
	Bytes4     = Attribute(vk.FormatR8g8b8a8Unorm)
	TenTenTen2 = Attribute(vk.FormatA2b10g10r10UnormPack32)
	Unread4    = Attribute(vk.FormatUndefined) // four bytes and a location that the shader passes over
)

var attributeSizes = map[Attribute]uint32{
	Float2: 8, Float3: 12, Float4: 16, Shorts4: 8, Halves2: 4, Bytes4: 4, TenTenTen2: 4, Unread4: 4,
}

// PipelineKind describes a pipeline. Depth is reversed: nearer is greater.
type PipelineKind struct {
	Pass                  *Pass
	Vertex, Fragment      []byte      // SPIR-V; Fragment may be nil
	Specialised           []uint32    // the values of the fragment shader's constants, by their ID
	Attributes            []Attribute // packed one after another
	Stride                int         // of a vertex
	PerInstance           []Attribute // likewise packed; they take the first locations
	Shape                 Shape
	Cull                  Cull
	TestDepth, WriteDepth bool
	// PushBack moves triangles away by this many pixels' worth of their slope, so that what lies on them shows.
	PushBack float32
	// Blend mixes by the fragment's alpha, and leaves the alpha of the target alone.
	Blend bool
	// Glow adds the fragment's colour in the place of that, wherever the alpha of the target is zero.
	Glow bool
	// Behind turns the depth test round, so that only what is hidden is drawn.
	Behind bool
}

// Pipeline is a graphics pipeline. It lives as long as its device.
type Pipeline struct{ handle vk.Pipeline }

func flag(b bool) vk.Bool32 {
	if b {
		return vk.True
	}
	return vk.False
}

// FreePipelines first waits for all work in flight. The rest are freed with the device.
func (l *Layout) FreePipelines(pipelines []Pipeline) {
	l.device.Idle()
	for _, p := range pipelines {
		delete(l.pipelines, p.handle)
		vk.DestroyPipeline(l.device.device, p.handle, nil)
	}
}

// NewPipeline compiles a pipeline.
func (l *Layout) NewPipeline(k PipelineKind) Pipeline {
	d := l.device
	var stages []vk.PipelineShaderStageCreateInfo
	defer func() {
		for _, stage := range stages {
			vk.DestroyShaderModule(d.device, stage.Module, nil)
		}
	}()
	stages = append(stages, d.newStage(vk.ShaderStageVertexBit, k.Vertex))
	if k.Fragment != nil {
		stages = append(stages, d.newStage(vk.ShaderStageFragmentBit, k.Fragment))
	}
	if len(k.Specialised) > 0 {
		values := C.CBytes(unsafe.Slice((*byte)(unsafe.Pointer(&k.Specialised[0])), 4*len(k.Specialised)))
		defer C.free(values)
		info := vk.SpecializationInfo{
			MapEntryCount: uint32(len(k.Specialised)),
			DataSize:      4 * uint(len(k.Specialised)),
			PData:         values,
		}
		for id := range info.MapEntryCount {
			info.PMapEntries = append(info.PMapEntries, vk.SpecializationMapEntry{
				ConstantID: id,
				Offset:     4 * id,
				Size:       4,
			})
		}
		stages[1].PSpecializationInfo = []vk.SpecializationInfo{info}
	}
	if d.Err() != nil {
		return Pipeline{}
	}
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor}
	if k.Shape == Lines {
		dynamic = append(dynamic, vk.DynamicStateLineWidth)
	}
	passes := vk.CompareOpGreaterOrEqual
	if k.Behind {
		passes = vk.CompareOpLess
	}
	info := vk.GraphicsPipelineCreateInfo{
		SType:             vk.StructureTypeGraphicsPipelineCreateInfo,
		Layout:            l.handle,
		RenderPass:        k.Pass.handle,
		StageCount:        uint32(len(stages)),
		PStages:           stages,
		PVertexInputState: k.vertexInput(),
		PColorBlendState:  k.blending(),
		PInputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{
			SType:    vk.StructureTypePipelineInputAssemblyStateCreateInfo,
			Topology: vk.PrimitiveTopology(k.Shape),
		},
		PViewportState: &vk.PipelineViewportStateCreateInfo{
			SType:         vk.StructureTypePipelineViewportStateCreateInfo,
			ViewportCount: 1,
			ScissorCount:  1,
		},
		PRasterizationState: &vk.PipelineRasterizationStateCreateInfo{
			SType:                   vk.StructureTypePipelineRasterizationStateCreateInfo,
			CullMode:                vk.CullModeFlags(k.Cull),
			FrontFace:               vk.FrontFaceCounterClockwise,
			LineWidth:               1,
			DepthBiasEnable:         flag(k.PushBack != 0),
			DepthBiasSlopeFactor:    -k.PushBack,
			DepthBiasConstantFactor: -4 * k.PushBack,
		},
		PMultisampleState: &vk.PipelineMultisampleStateCreateInfo{
			SType:                vk.StructureTypePipelineMultisampleStateCreateInfo,
			RasterizationSamples: vk.SampleCountFlagBits(k.Pass.Samples),
		},
		PDepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			SType:            vk.StructureTypePipelineDepthStencilStateCreateInfo,
			DepthTestEnable:  flag(k.TestDepth),
			DepthWriteEnable: flag(k.WriteDepth),
			DepthCompareOp:   passes,
		},
		PDynamicState: &vk.PipelineDynamicStateCreateInfo{
			SType:             vk.StructureTypePipelineDynamicStateCreateInfo,
			DynamicStateCount: uint32(len(dynamic)),
			PDynamicStates:    dynamic,
		},
	}
	made := make([]vk.Pipeline, 1)
	defer holdGC()()
	infos := []vk.GraphicsPipelineCreateInfo{info}
	d.check("compile a pipeline", vk.CreateGraphicsPipelines(d.device, d.cache, 1, infos, nil, made))
	l.pipelines[made[0]] = true
	return Pipeline{made[0]}
}

// newStage makes a shader module, which the caller destroys.
func (d *Device) newStage(stage vk.ShaderStageFlagBits, code []byte) vk.PipelineShaderStageCreateInfo {
	return vk.PipelineShaderStageCreateInfo{
		SType:  vk.StructureTypePipelineShaderStageCreateInfo,
		Stage:  stage,
		Module: d.newShader(code),
		PName:  "main\x00",
	}
}

func (d *Device) newShader(code []byte) vk.ShaderModule {
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	return create(d, "load a shader", &vk.ShaderModuleCreateInfo{
		SType:    vk.StructureTypeShaderModuleCreateInfo,
		CodeSize: uint(len(code)),
		PCode:    words,
	}, vk.CreateShaderModule)
}

func (k *PipelineKind) vertexInput() *vk.PipelineVertexInputStateCreateInfo {
	input := &vk.PipelineVertexInputStateCreateInfo{SType: vk.StructureTypePipelineVertexInputStateCreateInfo}
	location := uint32(0)
	describe := func(attributes []Attribute, binding vk.VertexInputBindingDescription) {
		offset := uint32(0)
		for _, a := range attributes {
			if a != Unread4 {
				input.PVertexAttributeDescriptions = append(input.PVertexAttributeDescriptions,
					vk.VertexInputAttributeDescription{
						Location: location,
						Binding:  binding.Binding,
						Format:   vk.Format(a),
						Offset:   offset,
					})
				input.VertexAttributeDescriptionCount++
			}
			location++
			offset += attributeSizes[a]
		}
		binding.Stride = max(binding.Stride, offset)
		if offset > 0 {
			input.VertexBindingDescriptionCount++
			input.PVertexBindingDescriptions = append(input.PVertexBindingDescriptions, binding)
		}
	}
	describe(k.PerInstance, vk.VertexInputBindingDescription{Binding: 1, InputRate: vk.VertexInputRateInstance})
	describe(k.Attributes, vk.VertexInputBindingDescription{Stride: uint32(k.Stride)})
	return input
}

func (k *PipelineKind) blending() *vk.PipelineColorBlendStateCreateInfo {
	state := &vk.PipelineColorBlendStateCreateInfo{SType: vk.StructureTypePipelineColorBlendStateCreateInfo}
	if k.Pass.Colour != NoFormat {
		const channels = vk.ColorComponentRBit | vk.ColorComponentGBit | vk.ColorComponentBBit | vk.ColorComponentABit
		state.AttachmentCount = 1
		state.PAttachments = []vk.PipelineColorBlendAttachmentState{{
			BlendEnable: flag(k.Blend), ColorWriteMask: vk.ColorComponentFlags(channels),
			SrcColorBlendFactor: vk.BlendFactorSrcAlpha, DstColorBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
			SrcAlphaBlendFactor: vk.BlendFactorZero, DstAlphaBlendFactor: vk.BlendFactorOne,
		}}
	}
	if k.Glow {
		state.PAttachments[0].SrcColorBlendFactor = vk.BlendFactorOneMinusDstAlpha
		state.PAttachments[0].DstColorBlendFactor = vk.BlendFactorOne
	}
	return state
}
