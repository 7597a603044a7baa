//go:build !linux

package memory

import "math"

func roomUnderProcessLimits() float64 { return math.Inf(1) }
