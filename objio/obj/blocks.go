package obj

import (
	"bytes"
	"io"
	"slices"
)

const maxLine = 64 << 20

// blockSize is a variable so that tests can put the cuts anywhere.
var blockSize = 1 << 20

// blocks cuts a stream into runs of whole statements, which can then be parsed side by side.
type blocks struct {
	source  io.Reader
	carried []byte
	done    bool
	tooLong bool
	err     error
}

func (b *blocks) next() ([]byte, bool) {
	text := b.carried
	for !b.done {
		have := len(text)
		more := max(blockSize, have)
		text = slices.Grow(text, more)[:have+more]
		n, err := io.ReadFull(b.source, text[have:])
		text = text[:have+n]
		b.done = err != nil
		if err == io.EOF || err == io.ErrUnexpectedEOF {
			return text, true
		}
		b.err = err
		if err != nil {
			break
		}
		if cut := lastBreak(text); cut > 0 {
			b.carried = bytes.Clone(text[cut:])
			return text[:cut], true
		}
		b.tooLong = len(text) >= maxLine
		b.done = b.tooLong
	}
	return nil, false
}

// lastBreak finds the start of the last line that no backslash joins to the line before, or returns 0.
func lastBreak(text []byte) int {
	end := len(bytes.TrimRight(text, "\r")) // the LF of a CRLF may be yet to come
	for {
		at := bytes.LastIndexAny(text[:end], "\r\n")
		if at < 0 {
			return 0
		}
		if before := bytes.TrimRight(text[:at], "\r \t"); bytes.HasSuffix(before, []byte{'\\'}) {
			end = len(before)
			continue
		}
		return at + 1
	}
}
