package safefile

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
)

const largestFile = 16 << 30

// Source is a model file being read. Reading it reports progress.
type Source struct {
	Info fs.FileInfo

	file     *os.File
	read     int64
	progress func(done float64) error
}

// Open refuses a file that is past the limit, or that might never end. progress may be nil, and stops the reading by
// returning an error.
func Open(path string, progress func(done float64) error) (*Source, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Explain(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s: is a directory", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > largestFile:
		return nil, fmt.Errorf("%s: larger than the limit of %d GB", path, largestFile>>30)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	return &Source{Info: info, file: file, progress: progress}, nil
}

func (s *Source) Read(p []byte) (int, error) {
	if s.progress != nil {
		if err := s.progress(min(1, float64(s.read)/float64(s.Info.Size()+1))); err != nil {
			return 0, err
		}
	}
	const mostAtOnce = 16 << 20 // so that progress is reported
	n, err := s.file.Read(p[:min(len(p), mostAtOnce)])
	s.read += int64(n)
	return n, err
}

// ReadAll is io.ReadAll, with room made once.
func (s *Source) ReadAll() ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, max(0, s.Info.Size()-s.read)+bytes.MinRead))
	_, err := data.ReadFrom(s)
	return data.Bytes(), err
}

// Close closes the file.
func (s *Source) Close() { s.file.Close() }

// Read gives all of a file, which must be one that Open takes.
func Read(path string) ([]byte, error) {
	file, err := Open(path, nil)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := file.ReadAll()
	if err != nil {
		return nil, Explain(path, err)
	}
	return data, nil
}
