package command

import (
	"encoding/json"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"
)

// JSON writes a value as that.
func JSON(v starlark.Value) (json.RawMessage, error) {
	text, err := starlark.Call(new(starlark.Thread), starlarkjson.Module.Members["encode"], starlark.Tuple{v}, nil)
	if err != nil {
		return nil, err
	}
	return json.RawMessage(text.(starlark.String)), nil
}

// FromJSON is the inverse of JSON.
func FromJSON(text json.RawMessage) (starlark.Value, error) {
	decode := starlarkjson.Module.Members["decode"]
	return starlark.Call(new(starlark.Thread), decode, starlark.Tuple{starlark.String(text)}, nil)
}
