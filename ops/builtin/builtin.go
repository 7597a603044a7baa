// Package builtin registers scorp's own operations. Import it for that effect. They lie under internal/, by subject.
package builtin

import (
	_ "github.com/scorp/scorp/ops/builtin/internal/add"
	_ "github.com/scorp/scorp/ops/builtin/internal/brushes"
	_ "github.com/scorp/scorp/ops/builtin/internal/feature"
	_ "github.com/scorp/scorp/ops/builtin/internal/file"
	_ "github.com/scorp/scorp/ops/builtin/internal/history"
	_ "github.com/scorp/scorp/ops/builtin/internal/object"
	_ "github.com/scorp/scorp/ops/builtin/internal/place"
	_ "github.com/scorp/scorp/ops/builtin/internal/printing"
	_ "github.com/scorp/scorp/ops/builtin/internal/remix"
	_ "github.com/scorp/scorp/ops/builtin/internal/selection"
	_ "github.com/scorp/scorp/ops/builtin/internal/shape"
	_ "github.com/scorp/scorp/ops/builtin/internal/sketching"
	_ "github.com/scorp/scorp/ops/builtin/internal/solid"
	_ "github.com/scorp/scorp/ops/builtin/internal/surface"
	_ "github.com/scorp/scorp/ops/builtin/internal/topology"
)
