package objio

import "github.com/scorp/scorp/internal/inside"

func init() {
	inside.Writable = func(path string) bool {
		format, _ := formatOf(path)
		return format.Write != nil
	}
}
