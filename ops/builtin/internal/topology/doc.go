// Package topology registers the operations that cut, join and move the elements of a mesh.
package topology
