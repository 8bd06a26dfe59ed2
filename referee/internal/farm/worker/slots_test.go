package worker

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func isGranted(asked *waiter) bool {
	select {
	case <-asked.granted:
		return true
	default:
		return false
	}
}

func TestAFreeJobGoesToTheRunThatHoldsFewest(t *testing.T) {
	s := newSlots(2)
	first := s.ask("slow")
	s.ask("slow")
	slow := s.ask("slow")
	quick := s.ask("quick")
	nextQuick := s.ask("quick")
	assert.False(t, isGranted(quick))

	s.leave(first)
	assert.True(t, isGranted(quick))
	s.leave(quick)
	assert.True(t, isGranted(nextQuick), "the quick run keeps its half")
	assert.False(t, isGranted(slow))
	s.leave(nextQuick)
	assert.True(t, isGranted(slow), "no job stays idle")
}

func TestAWaiterThatGivesUpTakesNoJob(t *testing.T) {
	s := newSlots(1)
	holder := s.ask("a")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.acquire(ctx, "b")
	require.ErrorIs(t, err, context.Canceled)
	s.leave(holder)
	assert.True(t, isGranted(s.ask("c")))
	assert.False(t, isGranted(s.ask("c")))
}
