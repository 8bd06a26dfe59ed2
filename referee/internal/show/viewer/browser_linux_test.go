package viewer

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hideBrowsers leaves only an empty folder on the PATH, and returns it.
func hideBrowsers(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("BROWSER", "")
	return dir
}

func writeScript(t *testing.T, path, body string) {
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o777))
}

// startServing serves the example until the test ends, with a browser, and returns its address.
func startServing(t *testing.T, onNoBrowser func()) string {
	site, err := Open(t.Context(), examplePath)
	require.NoError(t, err)
	addresses := make(chan string, 1)
	options := ServeOptions{
		OnListening: func(url string) error {
			addresses <- url
			return nil
		},
		OpenBrowser: true,
		OnNoBrowser: onNoBrowser,
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		ended <- site.Serve(ctx, options)
		close(addresses)
	}()
	t.Cleanup(func() {
		cancel()
		assert.NoError(t, <-ended)
	})
	url, listening := <-addresses
	require.True(t, listening)
	return url
}

func assertServed(t *testing.T, url string) {
	response, err := http.Get(url)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, response.Body.Close())
}

func TestTheSystemsBrowserIsNotGivenOurOutput(t *testing.T) {
	dir := hideBrowsers(t)
	marker := filepath.Join(dir, "silenced")
	writeScript(t, filepath.Join(dir, "xdg-open"),
		`[ /dev/stdout -ef /dev/null ] && [ /dev/stderr -ef /dev/null ] && echo "$1" >'`+marker+`'; exit 3`)

	assert.True(t, runBrowser("the address"), "a browser that ends with an error did start")
	opened, err := os.ReadFile(marker)
	require.NoError(t, err)
	assert.Equal(t, "the address\n", string(opened))
}

func TestTheSiteIsServedWhileTheBrowserRuns(t *testing.T) {
	dir := hideBrowsers(t)
	// This browser blocks until the test reads the pipe.
	pipe := filepath.Join(dir, "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	writeScript(t, filepath.Join(dir, "chosen"), `echo "$1" >'`+pipe+`'`)
	t.Setenv("BROWSER", "chosen")

	url := startServing(t, func() {
		t.Error("the browser that BROWSER names was not started")
		_ = os.WriteFile(pipe, nil, 0o600) // The test must not wait for it.
	})
	assertServed(t, url)
	opened, err := os.ReadFile(pipe)
	require.NoError(t, err)
	assert.Equal(t, url+"\n", string(opened))
}

func TestTheSiteIsServedWithoutABrowser(t *testing.T) {
	hideBrowsers(t)
	reported := make(chan struct{})
	url := startServing(t, func() { close(reported) })
	<-reported
	assertServed(t, url)
}
