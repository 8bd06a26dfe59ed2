package cli

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/show/viewer"
	"github.com/periscope-referee/periscope/replays"
)

// cgarena runs its viewer command with four arguments, and then serves one page from the folder REPLAY_DIR.
const (
	cgarenaViewArgs     = "REPLAY_PATH REPLAY_DIR PORT PLAYER_COUNT"
	cgarenaViewArgCount = 4
	cgarenaPageName     = "test.html"
)

// viewCommand holds the flags of `referee view`.
type viewCommand struct {
	cgarena   bool
	export    string
	port      uint16
	noBrowser bool
	out       *output
}

func newView() *cobra.Command {
	view := &viewCommand{}
	cmd := &cobra.Command{
		Use:     "view FILE|DIR",
		Short:   "Open a replay, a folder of them, a series, an arena or a tuning in the browser",
		Example: "  referee view matches\n  referee view game.json --export game.html",
		Args:    view.checkArgs,
		RunE:    view.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&view.cgarena, "cgarena", false,
		"take cgarena's "+cgarenaViewArgs+", and export the page that it serves")
	flags.StringVar(&view.export, "export", "", "write the match as one page that works offline, to `FILE.html`")
	view.addServingFlags(cmd)
	return cmd
}

func (v *viewCommand) addServingFlags(cmd *cobra.Command) {
	cmd.Flags().Uint16Var(&v.port, "port", 0, "listen on port `N` (default: a free one)")
	cmd.Flags().BoolVar(&v.noBrowser, "no-browser", false, "only print the address")
	v.out = addOutput(cmd)
}

func (v *viewCommand) checkArgs(cmd *cobra.Command, args []string) error {
	if !v.cgarena {
		return argCount(1, 1)(cmd, args)
	}
	if len(args) != cgarenaViewArgCount {
		return usagef("--cgarena needs %s", cgarenaViewArgs)
	}
	return nil
}

func (v *viewCommand) run(cmd *cobra.Command, args []string) error {
	path := args[0]
	if v.cgarena {
		replayDir := args[1]
		return v.exportPage(path, filepath.Join(replayDir, cgarenaPageName))
	}
	if v.export != "" {
		return v.exportPage(path, v.export)
	}

	site, err := viewer.Open(cmd.Context(), path)
	if err != nil {
		return err
	}
	defer site.Close()
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	return v.serve(ctx, site)
}

func (v *viewCommand) exportPage(source, target string) error {
	err := viewer.Export(source, target)
	switch {
	case errors.Is(err, viewer.ErrTargetNotHTML):
		return usagef("--export needs a name that ends in .html")
	case errors.Is(err, viewer.ErrSourceIsFolder):
		return usagef("--export takes one replay, and %s is a folder", source)
	case err != nil:
		return err
	}
	return v.out.print(exportedPage{File: target})
}

func (v *viewCommand) serve(ctx context.Context, site *viewer.Site) error {
	return site.Serve(ctx, viewer.ServeOptions{
		Port:        v.port,
		OnListening: func(url string) error { return v.out.print(servedSite{URL: url}) },
		OpenBrowser: !v.noBrowser,
		OnNoBrowser: func() { v.out.cmd.PrintErrln("No browser could be started; open the address in one.") },
	})
}

// viewPlayed shows the match that was just played, until the context ends.
func viewPlayed(ctx context.Context, replay *replays.Replay, out *output) error {
	if out.json {
		// A program is reading the match's result from stdout, so the address goes to stderr.
		out.cmd.SetOut(out.cmd.ErrOrStderr())
	}
	textOutput := &output{cmd: out.cmd}
	view := &viewCommand{out: textOutput}
	return view.serve(ctx, viewer.ForReplay(replay))
}

// An exportedPage reports where a page was written.
type exportedPage struct {
	File string `json:"file"`
}

func (p exportedPage) String() string {
	return "Wrote " + termtext.Line(p.File) + "\n"
}

// A servedSite reports where the viewer is listening.
type servedSite struct {
	URL string `json:"url"`
}

func (s servedSite) String() string {
	return "Viewing at " + s.URL + " until you press Ctrl-C\n"
}
