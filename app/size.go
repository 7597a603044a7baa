package app

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// size is a flag such as 800x600.
type size image.Point

func (s *size) UnmarshalText(text []byte) error {
	const most = 16384
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.X, _ = strconv.Atoi(width)
	s.Y, _ = strconv.Atoi(height)
	if min(s.X, s.Y) < 1 || max(s.X, s.Y) > most {
		return fmt.Errorf("%q is not a size such as 800x600, with each side from 1 to %d", text, most)
	}
	return nil
}
