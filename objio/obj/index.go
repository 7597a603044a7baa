package obj

import "math"

// cutIndex reads an optionally signed integer from the start of text. It gives 0 if there is none, or it is too large.
func cutIndex(text []byte) (index int32, rest []byte) {
	sign := int64(1)
	i := 0
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		i = 1
		if text[0] == '-' {
			sign = -1
		}
	}
	value := int64(0)
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		value = value*10 + int64(text[i]-'0')
		if value >= math.MaxInt32 {
			return 0, text
		}
	}
	if value == 0 {
		return 0, text
	}
	return int32(sign * value), text[i:]
}
