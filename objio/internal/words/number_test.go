package words

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestTheShortCutsAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(20)-7))
		text := strconv.FormatFloat(x, 'f', random.IntN(18), 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got := Number([]byte(text)); got != want {
			t.Fatalf("%s is read as %v", text, got)
		}
		got := string(Append(nil, want, 64))
		if math.Abs(want) > 1e-9 && got != " "+strconv.FormatFloat(want, 'f', -1, 64) {
			t.Fatalf("%s is written as %s", text, got)
		}
	}
}
