// Package solid registers the booleans, the repairs and the measures of a solid.
package solid
