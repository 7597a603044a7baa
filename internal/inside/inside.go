// Package inside holds the key to the doors into public packages that are no promise to plugins. The layers test
// lists the packages that may hold it.
package inside

// Key opens whatever is named Inside. No other module can name this type, or write one that is like it.
type Key struct{ _ struct{} }

// InstanceData is the name under which an object says how it follows the others that have its mesh.
const InstanceData = "scorp.instance"

// LiveData is the name under which an object has its symmetry and subdivision.
const LiveData = "scorp.live"

// StageData is the name under which an object that is only drawn says that it is a Cage, or is Caged by one.
const StageData = "scorp.stage"

// A cage is drawn as wires alone, and what is in it with none.
const Cage, Caged = `"cage"`, `"caged"`
