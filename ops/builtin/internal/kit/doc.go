// Package kit has the helpers that the groups of built-in operations share. The groups never import each other.
package kit
