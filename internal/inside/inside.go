// Package inside lets our own packages use parts of mesh and scene that are no promise to plugins, through its sub-packages.
package inside

// These hold a value whose methods the sub-package of the same name lists. They cannot have those types, since mesh
// and scene import this package.
var Meshes, Scenes any
