// Package inside holds the key to the one door into package mesh that is no promise to plugins. The layers test lists
// the packages that may hold it.
package inside

// Key opens Mesh.Inside. No other module can name this type, or write one that is like it.
type Key struct{ _ struct{} }
