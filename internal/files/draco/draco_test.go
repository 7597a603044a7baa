package draco

import "testing"

func TestClaimReadsOnlyTheHeader(t *testing.T) {
	const mesh = "DRACO\x02\x02\x01"
	for name, c := range map[string]struct {
		data string
		want int
	}{
		"sequential":  {mesh + "\x00\x00\x00" + "\xac\x02" + "\x07", 300 + 7},
		"edgebreaker": {mesh + "\x01\x00\x00" + "\x02" + "\x05" + "\x06", 5 + 6},
	} {
		if got, err := Claim([]byte(c.data)); err != nil || got != c.want {
			t.Errorf("%s claims %d and %v, want %d", name, got, err, c.want)
		}
		if _, err := Claim([]byte(c.data[:len(c.data)-1])); err == nil {
			t.Errorf("%s passes when it is cut short", name)
		}
	}
	if _, err := Claim([]byte("DRACO\x02\x02\x00\x00\x00\x00\x01\x01")); err == nil {
		t.Error("a cloud of points passes")
	}
}
