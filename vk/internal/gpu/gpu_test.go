package gpu

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	vk "github.com/vulkan-go/vulkan"
)

func TestADiscreteCardIsPreferredAndSoftwareIsLast(t *testing.T) {
	all := []candidate{
		{name: "llvmpipe", kind: vk.PhysicalDeviceTypeCpu},
		{name: "Iris", kind: vk.PhysicalDeviceTypeIntegratedGpu},
		{name: "Radeon", kind: vk.PhysicalDeviceTypeDiscreteGpu},
	}
	for _, c := range []struct {
		present      int
		wanted, want string
	}{{3, "", "Radeon"}, {2, "", "Iris"}, {1, "", "llvmpipe"}, {3, "iris", "Iris"}, {3, "lavapipe", "llvmpipe"}} {
		if got, _ := ranked(slices.Clone(all[:c.present]), c.wanted); got[0].name != c.want {
			t.Errorf("%+v picks %q", c, got[0].name)
		}
	}
	if _, err := ranked(all, "GeForce"); err == nil || !strings.Contains(err.Error(), "Radeon") {
		t.Errorf("an unknown name gives %v", err)
	}
	if _, err := ranked(nil, ""); !errors.Is(err, ErrNoVulkan) {
		t.Errorf("no device gives %v", err)
	}
}

func TestOptionalExtensionsAreEnabledOnceAndOnlyIfOffered(t *testing.T) {
	offered := make([]vk.ExtensionProperties, 3)
	for i, name := range []string{"VK_EXT_other", properties2, portabilityEnumeration} {
		copy(offered[i].ExtensionName[:], name)
	}
	got := withOffered([]string{properties2}, offered, portabilityEnumeration, portabilitySubset, properties2)
	if !slices.Equal(got, []string{properties2, portabilityEnumeration}) {
		t.Errorf("%q are enabled", got)
	}
}

func TestSpansNeverOverlapAndMergeAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spans := NewSpans(4096)
	used := make([]bool, 4096)
	var taken []span
	for round := 0; round < 5000 || len(taken) > 0; round++ {
		size := 1 + random.IntN(200)
		alignment := 1 + random.IntN(32)
		if round < 5000 && random.IntN(2) == 0 {
			if offset, ok := spans.Take(size, alignment); ok {
				if offset%alignment != 0 || slices.Contains(used[offset:offset+size], true) {
					t.Fatalf("%d bytes at %d are misaligned or in use", size, offset)
				}
				copy(used[offset:], slices.Repeat([]bool{true}, size))
				taken = append(taken, span{offset, offset + size})
			}
		} else if len(taken) > 0 {
			i := random.IntN(len(taken))
			spans.Give(taken[i].start, taken[i].end-taken[i].start)
			clear(used[taken[i].start:taken[i].end])
			taken = slices.Delete(taken, i, i+1)
		}
	}
	if !spans.Unused() {
		t.Errorf("left in pieces: %v", spans.free)
	}
}

// Every other test relies on silence from validation, so this one shows that it can speak.
func TestSynchronizationValidationIsOn(t *testing.T) {
	var messages []string
	d, err := Open(Options{Complain: func(m string) { messages = append(messages, m) }})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	c := d.NewLayout().NewCommands()
	a := d.NewBuffer(64, ForUpload)
	b := d.NewBuffer(64, OnDevice)
	defer d.FreeBuffer(a)
	defer d.FreeBuffer(b)
	defer c.Free()
	if err := c.Begin(); err != nil || len(messages) > 0 {
		t.Fatal(err, messages)
	}
	c.CopyBuffer(a, 0, b, 0, 64)
	c.CopyBuffer(b, 0, a, 0, 64)
	if !strings.Contains(strings.Join(messages, ""), "SYNC-HAZARD") {
		t.Errorf("a copy that races another went unnoticed: %q", messages)
	}
}
