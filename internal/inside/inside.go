// Package inside lets our own packages use parts of mesh, scene and objio that are no promise to plugins.
package inside

// These hold a value whose methods the sub-package of the same name lists. They cannot have those types, since mesh
// and scene import this package.
var Meshes, Scenes any

// Writable reports whether objio can write a file of that name.
var Writable func(path string) bool
