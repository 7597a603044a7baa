package rig

import "github.com/scorp/scorp/scene"

// UsualShare is the share of the view up to which a level of detail is drawn, if nothing else says. It keeps triangles
// about as large on the screen as those of the full mesh are when that covers a quarter.
func UsualShare(triangles, ofFull int) float64 {
	return min(1, float64(triangles)/float64(max(1, ofFull))) / 4
}

// LevelFor chooses the coarsest level that may be drawn at a share of the view. A level that is coarser than the one on
// show needs a margin, so that an object at the limit does not flicker.
func LevelFor(d *scene.Details, share float64, shown int) int {
	const margin = 0.8
	if d.Stale {
		return 0
	}
	for level := len(d.Levels); level > 0; level-- {
		if limit := d.Levels[level-1].Share; share <= limit*margin || share <= limit && level <= shown {
			return level
		}
	}
	return 0
}
