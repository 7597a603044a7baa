// Package surface registers the operations on materials and UVs.
package surface
