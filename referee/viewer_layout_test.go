package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page in this `folder`")

func TestEveryPageFitsALaptopAndAPhone(t *testing.T) {
	t.Parallel()
	replay, err := replays.ReadFile(oceanExample)
	require.NoError(t, err)
	shot, _ := firstTurnWith(t, replay, replay.Result.Turn/2, "torpedo")
	sweep, _ := firstTurnWith(t, replay, replay.Result.Turn/3, "sonar")

	lost := t.TempDir()
	referee(t, "series", "boss:wood1", "boss:wood2", "boss:bronze", "--round-robin", "--games=4", "--seed=1",
		"--clock=none", "--out", lost)

	b := newBrowser(t)
	folder := serving(t, "view", filepath.Dir(oceanExample))
	oceanMatch := folder + "match/" + filepath.Base(oceanExample)
	b.checkLayouts(map[string]string{
		"list":        folder,
		"truth":       fmt.Sprintf("%s#turn=%d", oceanMatch, shot.Turn),
		"seat":        fmt.Sprintf("%s#turn=%d&seat=%d", oceanMatch, sweep.Turn, sweep.Seat),
		"subsim":      folder + "match/subsim.json#turn=60",
		"subsim-seat": folder + "match/subsim.json#turn=60&seat=0",
		"sonar":       folder + "match/sonar.json#turn=21",
		"sonar-seat":  folder + "match/sonar.json#turn=21&seat=0",
		"series":      serving(t, "view", "internal/compare/series/testdata/version1"),
		"losses":      serving(t, "view", lost) + "?tracking=on&where=turns>0",
		"games":       serving(t, "view", "internal/compare/series/testdata/version1") + "games/",
		"no-games":    serving(t, "view", t.TempDir()),
		"fault":       exported(t, "../replays/testdata/version1.json.gz") + "#turn=29",
	})
}

type testDevice struct {
	name   string
	width  int64
	height int64
	// checkedScheme is the colour scheme whose accessibility is checked on this device. Both would take twice as long.
	checkedScheme string
}

func testDevices() []testDevice {
	return []testDevice{
		{name: "laptop", width: 1366, height: 768, checkedScheme: "light"},
		{name: "phone", width: 375, height: 740, checkedScheme: "dark"},
	}
}

func (b *browser) useLaptop() {
	laptop := testDevices()[0]
	b.do(chromedp.EmulateViewport(laptop.width, laptop.height))
}

// checkLayouts opens each page on a laptop and a phone, light and dark. The keys of urls name the screenshots.
func (b *browser) checkLayouts(urls map[string]string) {
	for _, device := range testDevices() {
		b.do(chromedp.EmulateViewport(device.width, device.height))
		for name, url := range urls {
			b.open(url)
			b.checkLayout(name, device)
		}
	}
}

func (b *browser) checkLayout(page string, device testDevice) {
	name := page + "-" + device.name
	assert.True(b, evaluate[bool](b, "document.documentElement.scrollWidth <= innerWidth"), "%s is too wide", name)
	b.checkColourSchemes(name)
	b.emulateColourScheme(device.checkedScheme)
	b.checkAccessibility(name)
}

// checkColourSchemes makes sure that the open page follows the system's choice of light or dark.
func (b *browser) checkColourSchemes(name string) {
	backgrounds := map[string]string{}
	for _, scheme := range []string{"light", "dark"} {
		b.emulateColourScheme(scheme)
		backgrounds[scheme] = evaluate[string](b, "getComputedStyle(document.body).backgroundColor")
		if *screenshots != "" {
			b.saveScreenshot(filepath.Join(*screenshots, name+"-"+scheme+".png"))
		}
	}
	assert.NotEqual(b, backgrounds["light"], backgrounds["dark"], name)
}

// emulateColourScheme also turns animations off, so that no screenshot catches one half done.
func (b *browser) emulateColourScheme(scheme string) {
	features := []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	require.NoError(b, err)
}

func (b *browser) saveScreenshot(path string) {
	const losslessQuality = 100
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(losslessQuality))
	require.NoError(b, err)
	require.NoError(b, os.WriteFile(path, picture, 0o666))
}
