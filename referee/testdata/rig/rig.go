// Package rig gets tests the outside programs that they need.
package rig

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// SkipWithout skips a test for want of something. With PERISCOPE_TEST_ALL set, as in CI, it fails instead.
func SkipWithout(t testing.TB, what string, err error) {
	if err != nil {
		require.Empty(t, os.Getenv("PERISCOPE_TEST_ALL"), "needs %s: %v", what, err)
		t.Skipf("needs %s: %v", what, err)
	}
}
