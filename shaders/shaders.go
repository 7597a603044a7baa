// Package shaders holds the GLSL, and embeds the SPIR-V that glslc makes of it.
package shaders

import "embed"

//go:generate ../tools/shaders.sh

//go:embed spv/*.spv
var compiled embed.FS

// Code returns the SPIR-V of a source file, such as "mesh.vert" or its variant "skinned_mesh.vert". It panics if there is none.
func Code(name string) []byte {
	code, err := compiled.ReadFile("spv/" + name + ".spv")
	if err != nil {
		panic(err)
	}
	return code
}
