package command

import "github.com/scorp/scorp/scene"

// SelectedObjects lists them in the order that they were chosen. It is nil if there are none.
func SelectedObjects(s *scene.Scene) (objects []scene.Handle) {
	for _, part := range s.Selection().Parts() {
		objects = append(objects, part.Object)
	}
	return objects
}
