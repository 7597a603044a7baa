// Package feature registers holes, threads, patterns of them, and lettering on a part.
package feature
