// Package place registers the operations that move, turn, scale and mirror.
package place
