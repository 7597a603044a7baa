// Package selection registers the operations that select.
package selection
