package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// A browser is a real Chromium. Its test fails if a page logs an error, or asks for anything that it was not sent to.
type browser struct {
	*testing.T
	ctx context.Context
	// home, if set, is a site that pages may ask for more.
	home string

	mutex              sync.Mutex
	problems, requests []string
}

func newBrowser(t *testing.T) *browser {
	path := ""
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		rig.SkipWithout(t, "Chromium", exec.ErrNotFound)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancelAll := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, cancelAllocator := chromedp.NewExecAllocator(ctx, options...)
	b := &browser{T: t}
	var cancelBrowser context.CancelFunc
	b.ctx, cancelBrowser = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if request, ok := event.(*network.EventRequestWillBeSent); ok && request.Type != network.ResourceTypeDocument && !strings.HasPrefix(request.Request.URL, "data:") {
			b.note(&b.requests, request.Request.URL)
		}
	}))
	b.do()
	messages := chromedp.Console(b.ctx)
	var listener sync.WaitGroup
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			b.note(&b.problems, message.Text)
		}
	})
	t.Cleanup(func() {
		cancelBrowser()
		cancelAllocator()
		cancelAll()
		listener.Wait()
		assert.Empty(t, b.problems, "the console")
		for _, url := range b.requests {
			assert.True(t, b.home != "" && strings.HasPrefix(url, b.home+"/"), "the page asked for %s", url)
		}
	})
	return b
}

func (b *browser) note(list *[]string, text string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	*list = append(*list, text)
}

// expectComplaint waits for a console message, and excuses it.
func (b *browser) expectComplaint(text string) {
	require.Eventually(b, func() bool {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if len(b.problems) == 0 || !strings.Contains(b.problems[0], text) {
			return false
		}
		b.problems = b.problems[1:]
		return true
	}, time.Minute, 5*time.Millisecond)
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.ctx, steps...))
}

func (b *browser) open(url string) { b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url)) }

func (b *browser) click(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }

// follow clicks a link, and waits for its page.
func (b *browser) follow(selector string) {
	_, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(selector)))
	require.NoError(b, err)
}

func evaluate[T any](b *browser, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	require.NoError(b, err, script)
	return value
}

func (b *browser) waitFor(condition string) {
	b.Helper()
	require.Eventually(b, func() bool {
		met, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)) // the page may be loading
		return met
	}, 2*time.Minute, 20*time.Millisecond, condition)
}

func (b *browser) text(selector string) string {
	return evaluate[string](b, "[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent).join('\\n')")
}

// cells returns the cells of the shapes that are drawn.
func (b *browser) cells(selector string) []int {
	return evaluate[[]int](b, "[...document.querySelectorAll(`#board "+selector+"`)].filter(e => e.getClientRects().length).map(e => Number(e.dataset.cell))")
}

// referee runs the referee to its end.
func referee(t *testing.T, args ...string) string {
	output, err := exec.Command("referee", args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

// serving starts the referee, and returns the address that it prints. Its browser is one that exits at once.
func serving(t *testing.T, args ...string) string {
	cmd := exec.Command("referee", args...)
	cmd.Env = append(cmd.Environ(), "BROWSER=recite")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(lines.Text()); url != "" {
			return url
		}
	}
	require.Fail(t, "the referee printed no address")
	return ""
}
