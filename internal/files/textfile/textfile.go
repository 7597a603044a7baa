// Package textfile reads text however an editor saved it.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/scorp/scorp/internal/files/safefile"
)

// MaxSize is the most that Read takes.
const MaxSize = 64 << 20

const byteOrderMark = "\uFEFF"

// Decode turns UTF-16 and UTF-32 into UTF-8 and drops a byte order mark. Any other bytes pass unchanged.
func Decode(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(4)
	if bytes.HasPrefix(head, []byte(byteOrderMark)) {
		buffered.Discard(len(byteOrderMark))
		return buffered
	}
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(buffered)
	}
	return buffered
}

// wideEncoding goes by the mark, or without one by the zeros that pad ASCII.
func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 4 {
		head = append(bytes.Clone(head), 1, 1, 1, 1)[:4] // padding that is neither a mark nor zero
	}
	a, b, c, d := head[0], head[1], head[2], head[3]
	switch {
	case string(head) == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case string(head) == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case a == 0xff && b == 0xfe, a != 0 && b == 0 && c != 0 && d == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case a == 0xfe && b == 0xff, a == 0 && b != 0 && c == 0 && d != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// String takes bytes as UTF-8 if they are valid, and else as Windows-1252.
func String(b []byte) string {
	if !utf8.Valid(b) {
		b, _ = charmap.Windows1252.NewDecoder().Bytes(b) // every byte has a meaning
	}
	return string(b)
}

// UnixLines rewrites CRLF, CR CR LF and a lone CR as LF, in place.
func UnixLines(b []byte) []byte {
	if bytes.IndexByte(b, '\r') < 0 {
		return b
	}
	out := b[:0]
	for {
		line, rest, found := bytes.Cut(b, []byte{'\r'})
		out = append(out, line...)
		if !found {
			return out
		}
		b = rest
		if !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
			out = append(out, '\n')
		}
	}
}

// Read returns a whole text file as UTF-8 with LF line ends.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", safefile.Explain(path, err)
	}
	defer file.Close()
	return ReadFrom(path, file)
}

// ReadFrom is Read for a file that is open.
func ReadFrom(path string, file io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(Decode(file), MaxSize+1))
	if err != nil {
		return "", safefile.Explain(path, err)
	}
	if len(text) > MaxSize {
		return "", fmt.Errorf("%s: larger than the limit of %d MB", path, MaxSize>>20)
	}
	return String(bytes.TrimRight(UnixLines(text), "\x00\x1a")), nil
}
