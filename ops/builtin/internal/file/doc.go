// Package file registers the commands that open, save, import and export.
package file
