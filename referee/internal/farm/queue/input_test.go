package queue

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/match"
)

func TestNoErrorShowsAPassword(t *testing.T) {
	socket := "host=" + t.TempDir()
	for _, address := range []string{
		"mysql://me:s3cret@/db",
		"host=/nowhere password=s3cret",
		"postgres://me:s3cret%zz@/db?" + socket,
		"postgres://me:12/s3cret@/db?" + socket,
		"postgres://me:s3cret@/db?" + socket,
		"postgres://me:s3cret@/db?sslmode=maybe&" + socket,
		"postgres:///db?password=s3cret&connect_timeout=soon&" + socket,
	} {
		_, err := Open(t.Context(), address, DefaultLease)
		require.Error(t, err, address)
		assert.NotContains(t, err.Error(), "s3cret")
	}
}

func TestAParameterIsOnlyANumber(t *testing.T) {
	encode := func(name, value string) error {
		_, err := Spec{Players: [2]Player{{Parameters: []match.Parameter{{Name: name, Value: value}}}}}.Encode()
		return err
	}
	for _, value := range []string{"3", "-0.25", "1e-07"} {
		assert.NoError(t, encode("DEPTH", value))
	}
	for _, value := range []string{"", "..", "1/2", "a=1", "1\n"} {
		assert.ErrorContains(t, encode("DEPTH", value), "a number as its value", value)
	}
	assert.ErrorContains(t, encode(strings.Repeat("x", maxSpecKiB<<10), "1"), "limit of 256 KiB")
	_, err := DecodeSpec(`{"players": [{"parameters": [{"name": "X", "value": "../.."}]}]}`)
	assert.ErrorContains(t, err, `the parameter "X"`)
}

func TestAResultMustHaveTheGamesThatWereAskedFor(t *testing.T) {
	encoded, err := Games{{}, nil}.Encode()
	require.NoError(t, err)
	_, err = DecodeGames(encoded, [2]bool{false, true})
	assert.NoError(t, err)
	_, err = DecodeGames(encoded, [2]bool{})
	assert.ErrorContains(t, err, "other games")
}
