// Package history registers the commands that move through the steps, and change them.
package history
