package conn

import (
	"context"

	"patchbay/backend/proc"
)

// Process returns how a stdio server is run, with its values expanded.
func (s Spec) Process(ctx context.Context) (proc.Spec, error) {
	env, err := s.withCache().values(ctx)
	return s.process(env), err
}
