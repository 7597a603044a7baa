package wire

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"slices"
	"weak"
)

// Kind says how values of a type are stored. A stored value must never change.
type Kind[T any] struct {
	Code Code
	// Earlier, if set, gives the value that v is chained to. A chain is written oldest first, without recursion.
	Earlier func(v *T) *T
	// Write may give v as its differences from like, which is nil or else already stored.
	Write func(r *Record, v, like *T)
	Read  func(*Fields) *T
}

// The tables hold values of every kind, and the generic functions below give each its type back.
var (
	kinds   = map[reflect.Type]any{}
	readers = map[Code]func(*Fields) any{}
)

// Declare makes a type storable. Call it from init.
func Declare[T any](k Kind[T]) {
	if readers[k.Code] != nil {
		panic(fmt.Sprintf("wire: kind %d is taken", k.Code))
	}
	kinds[reflect.TypeFor[T]()] = k
	readers[k.Code] = func(f *Fields) any { return k.Read(f) }
}

// Encoder writes commits. It keeps no value alive. After an error it is of no more use.
type Encoder struct {
	blocks  blockWriter
	records []byte      // not yet in a block
	ids     map[any]int // by weak pointer
}

// NewEncoder starts a file. Nothing appends to an existing one, so all the records of a file are of one version.
func NewEncoder(to io.Writer) *Encoder {
	return &Encoder{blocks: newBlockWriter(to), ids: map[any]int{}}
}

// Written is the size of the file so far.
func (e *Encoder) Written() int64 { return e.blocks.written }

// Commit writes a seal, after whatever it refers to that is new. A small commit is a single write.
func (e *Encoder) Commit(fill func(seal *Record)) error {
	seal := &Record{encoder: e}
	fill(seal)
	if len(e.records) > 0 {
		e.blocks.add(dataBlock, e.records)
	}
	e.records = e.records[:0]
	e.blocks.add(sealBlock, seal.bytes)
	return e.blocks.err
}

func (e *Encoder) emit(data []byte) {
	for len(data) > 0 {
		n := min(len(data), largestBlock-len(e.records))
		e.records = append(e.records, data[:n]...)
		data = data[n:]
		if len(e.records) == largestBlock {
			e.blocks.add(dataBlock, e.records)
			e.records = e.records[:0]
		}
	}
}

// Stored reports whether e has written v.
func Stored[T any](e *Encoder, v *T) bool { return v != nil && e.ids[weak.Make(v)] != 0 }

// Put refers to v, which may be nil, and stores it first if it is new. like is a value that v may resemble, or nil.
func Put[T any](r *Record, tag Tag, v, like *T) {
	e := r.encoder
	kind := kinds[reflect.TypeFor[T]()].(Kind[T])
	fresh := kind.unstored(e, v)
	if len(fresh) > 0 && !Stored(e, like) {
		like = nil
	}
	for _, value := range slices.Backward(fresh) {
		record := &Record{encoder: e}
		kind.Write(record, value, like)
		head := binary.AppendUvarint(nil, uint64(kind.Code))
		e.emit(binary.AppendUvarint(head, uint64(len(record.bytes))))
		e.emit(record.bytes)
		e.ids[weak.Make(value)] = len(e.ids) + 1
	}
	if v != nil {
		r.Int(tag, e.ids[weak.Make(v)])
	}
}

// unstored lists v and the values that it is chained to, newest first, as far as the first that e has written.
func (k Kind[T]) unstored(e *Encoder, v *T) (chain []*T) {
	if e.blocks.err != nil {
		return nil
	}
	for v != nil && !Stored(e, v) {
		chain = append(chain, v)
		if k.Earlier == nil {
			break
		}
		v = k.Earlier(v)
	}
	return chain
}

// Get returns the value that a field refers to, or nil.
func Get[T any](f *Fields, tag Tag) *T {
	id := f.Int(tag, len(f.decoder.values))
	if id == 0 {
		return nil
	}
	v, ok := f.decoder.values[id-1].(*T)
	Need(ok, "a record refers to one of the wrong kind")
	return v
}

// Decoder reads commits.
type Decoder struct {
	blocks blockReader
	values []any
}

// NewDecoder reads a file's header.
func NewDecoder(from io.Reader) (*Decoder, error) {
	d := &Decoder{blocks: blockReader{from: bufio.NewReaderSize(from, 1<<16)}}
	return d, d.blocks.header()
}

// Seal ends a commit that was whole.
type Seal struct {
	decoder *Decoder
	bytes   []byte
	skimmed bool
}

// Next reads a commit. It returns io.EOF if the file ends where the last one did.
func (d *Decoder) Next() (Seal, error) { return d.next(false) }

// Skim is Next without the records, so only the plain fields of the seal can be read.
func (d *Decoder) Skim() (Seal, error) { return d.next(true) }

func (d *Decoder) next(skim bool) (Seal, error) {
	var records []byte
	for first := true; ; first = false {
		b, err := d.blocks.next()
		if err == io.EOF && !first {
			return Seal{}, errCutShort
		}
		if err != nil {
			return Seal{}, err
		}
		if b.kind == sealBlock {
			return d.finishCommit(records, b, skim)
		}
		if skim {
			continue
		}
		records, err = b.appendTo(records)
		if err != nil {
			return Seal{}, err
		}
	}
}

func (d *Decoder) finishCommit(records []byte, seal block, skim bool) (Seal, error) {
	fields, err := seal.appendTo(nil)
	if err != nil {
		return Seal{}, err
	}
	err = guard(func() { d.readRecords(records) })
	return Seal{decoder: d, bytes: fields, skimmed: skim}, err
}

func (d *Decoder) readRecords(records cursor) {
	for len(records) > 0 {
		read := readers[Code(records.number())]
		Need(read != nil, "a record is of no known kind")
		d.within(records.sized(), func(f *Fields) { d.values = append(d.values, read(f)) })
	}
}

// Read hands over the seal's fields.
func (s Seal) Read(read func(*Fields)) error {
	return guard(func() {
		s.decoder.within(s.bytes, func(f *Fields) {
			read(f)
			if s.skimmed {
				f.unread = nil
			}
		})
	})
}

// fault unwinds a reader, which can then be written without an error check on each line.
type fault string

// Need stops the reading, with an error, unless something holds. Call it only from a function that is given Fields.
func Need(holds bool, otherwise string) {
	if !holds {
		panic(fault(otherwise))
	}
}

func guard(read func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = damaged(string(cause))
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}
