// Package shaders holds the GLSL, and embeds the SPIR-V that glslc makes of it. After an edit, run tools/shaders.sh.
//
// It serves package vk alone. Its one function takes an internal type, so it is not for plugins and promises nothing.
package shaders

import (
	"embed"

	"github.com/scorp/scorp/internal/display/view"
)

//go:generate ../tools/shaders.sh

//go:embed spv/*.spv
var compiled embed.FS

// prefixes are those that tools/shaders.sh gives the files of each variant.
var prefixes = [...]string{view.PlainShader: "", view.SkinnedShader: "skinned_", view.InstancedShader: "instanced_"}

// Code returns the SPIR-V of a shader. It panics if there is none.
func Code(s view.Shader) []byte {
	code, err := compiled.ReadFile("spv/" + prefixes[s.Variant] + s.Source + ".spv")
	if err != nil {
		panic(err)
	}
	return code
}
