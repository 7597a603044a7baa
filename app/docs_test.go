package app

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

func examples(t *testing.T, page, language string) (found []string) {
	text, err := os.ReadFile(filepath.Join(meshtest.Root(), "docs", page))
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(text, -1) {
		found = append(found, string(block[1]))
	}
	if len(found) == 0 {
		t.Fatalf("%s has no %s example (%v)", page, language, err)
	}
	return found
}

func TestTheManualsExamplesWork(t *testing.T) {
	for _, text := range examples(t, "config.md", "toml") {
		if _, err := configured(t, text); err != nil {
			t.Error(err)
		}
	}
	const slabAndPost = "1000.0\n" // 20 × 2 × 20, and 5 × 5 × 8
	code := examples(t, "scripting.md", "python")[0]
	if got := finish(t, scorp(t.TempDir(), "run", "-c", code)); got.stdout != slabAndPost {
		t.Errorf("the script gives %+v", got)
	}
}
