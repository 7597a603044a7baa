package wire

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/base/paged"
)

// link is a value that is chained to an earlier one.
type link struct {
	text    string
	earlier *link
}

func init() {
	Declare(Kind[link]{
		Code:    100,
		Earlier: func(l *link) *link { return l.earlier },
		Write: func(r *Record, l, _ *link) {
			r.Text(1, l.text)
			Put(r, 2, l.earlier, nil)
		},
		Read: func(f *Fields) *link { return &link{text: f.Text(1), earlier: Get[link](f, 2)} },
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// exchange writes one commit, and reads it.
func exchange(t *testing.T, write func(*Record), read func(*Fields)) error {
	var file bytes.Buffer
	must(t, NewEncoder(&file).Commit(write))
	d, err := NewDecoder(&file)
	must(t, err)
	seal, err := d.Next()
	must(t, err)
	return seal.Read(read)
}

func TestTheCodesNeverChange(t *testing.T) {
	for i, code := range []Code{
		MeshCode, LineageCode, SceneCode, StepCode, StepStackCode, BranchStackCode, ViewCode,
		TextureCode, BoneCode, SkinCode, AnimationCode, MotionCode, DetailsCode, BodyCode,
	} {
		if code != Code(i+1) {
			t.Errorf("code %d has become %d", i+1, code)
		}
	}
}

// The bytes are worked out from docs/scorp-file.md.
func TestTheBytesOfFields(t *testing.T) {
	for name, c := range map[string]struct {
		write func(*Record)
		want  string
	}{
		"number":      {func(r *Record) { r.Int(1, 300) }, "\x01\x02\xac\x02"},
		"text":        {func(r *Record) { r.Text(2, "ab") }, "\x02\x02ab"},
		"true":        {func(r *Record) { r.Bool(3, true) }, "\x03\x01\x01"},
		"float":       {func(r *Record) { r.Floats(4, 1) }, "\x04\x08\x00\x00\x00\x00\x00\x00\xf0\x3f"},
		"zero":        {func(r *Record) { r.Int(1, 0) }, ""},
		"NaN is zero": {func(r *Record) { r.Floats(1, 0, math.NaN()) }, ""},
		"list": {
			func(r *Record) { List(r, 5, []string{"a", ""}, func(r *Record, s string) { r.Text(1, s) }) },
			"\x05\x05\x03\x01\x01a\x00",
		},
		"array": {
			func(r *Record) { Ints[int32]().PutArray(r, 6, []int32{5, 4}) },
			"\x06\x0a\x00\x02\x05\xff\x00\xff\x00\xff\x00\xff",
		},
	} {
		var r Record
		c.write(&r)
		if string(r.bytes) != c.want {
			t.Errorf("%s: got %q, want %q", name, r.bytes, c.want)
		}
	}
}

func TestFieldsThatAreRefused(t *testing.T) {
	write := func(r *Record) {
		r.Int(1, 5)
		r.Bytes(2, little.AppendUint64(nil, math.Float64bits(math.Inf(1))))
		Put(r, 3, &link{}, nil)
	}
	for want, read := range map[string]func(*Fields){
		"a record has a field that does not belong there": func(*Fields) {},
		"a number is out of range":                        func(f *Fields) { f.Int(1, 4) },
		"a field has the wrong count of numbers":          func(f *Fields) { f.Floats(2, 2) },
		"a number is not finite":                          func(f *Fields) { f.Float(2) },
		"a record refers to one of the wrong kind":        func(f *Fields) { Get[int](f, 3) },
		"a field is longer than its record":               func(f *Fields) { f.Each(1, nil) },
	} {
		if err := exchange(t, write, read); fmt.Sprint(err) != "the file is damaged: "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestARecordMayFillManyBlocks(t *testing.T) {
	must(t, exchange(t,
		func(r *Record) { Put(r, 1, &link{text: strings.Repeat("x", 3*largestBlock)}, nil) },
		func(f *Fields) {
			if size := len(Get[link](f, 1).text); size != 3*largestBlock {
				t.Errorf("the text has %d bytes", size)
			}
		}))
}

func TestAnArrayMayFillManySpans(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	want := make([]int32, 2*longestSpan+1)
	for i := range want {
		want[i] = int32(random.Uint32())
	}
	var got []int32
	must(t, exchange(t,
		func(r *Record) { Ints[int32]().PutArray(r, 1, want) },
		func(f *Fields) { got = Ints[int32]().Array(f, 1) }))
	if !slices.Equal(got, want) {
		t.Error("the array differs")
	}
}

func TestOnlyTheChangesOfAColumnAreStored(t *testing.T) {
	var empty, base paged.Column[int32]
	base.Write(&empty, 0, make([]int32, 1000))
	edited := base
	edited.Set(&base, 700, 7)
	write := func(r *Record) {
		PutChanges(r, 1, Ints[int32](), &edited, &base)
		if len(r.bytes) != 9 { // the tag, the length, a gap of two bytes, the count and a word
			t.Errorf("it stores %d bytes", len(r.bytes))
		}
	}
	got := base
	must(t, exchange(t, write, func(f *Fields) { ApplyChanges(f, 1, Ints[int32](), &got, &base, 1000) }))
	if got.At(700) != 7 || got.Len() != 1000 || base.At(700) != 0 {
		t.Errorf("it reads %d in a column of %d", got.At(700), got.Len())
	}
	if exchange(t, write, func(f *Fields) { ApplyChanges(f, 1, Ints[int32](), &got, &base, 700) }) == nil {
		t.Error("a change beyond the limit is taken")
	}
}

func TestAValueIsWrittenOnceForAllCommits(t *testing.T) {
	first := &link{text: "a"}
	var file bytes.Buffer
	e := NewEncoder(&file)
	for _, l := range []*link{first, {text: "b", earlier: first}} {
		must(t, e.Commit(func(r *Record) { Put(r, 1, l, nil) }))
	}
	d, err := NewDecoder(&file)
	must(t, err)
	var got [2]*link
	for i := range got {
		seal, err := d.Next()
		must(t, err)
		must(t, seal.Read(func(f *Fields) { got[i] = Get[link](f, 1) }))
	}
	if _, err := d.Next(); err != io.EOF || got[1].text != "b" || got[1].earlier != got[0] {
		t.Errorf("it reads %v and %v, and then %v", got[0], got[1], err)
	}
}
