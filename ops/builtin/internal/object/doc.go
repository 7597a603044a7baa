// Package object registers the operations on whole objects: copying, joining, naming and parenting.
package object
