package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

func newKit() *cobra.Command {
	return group("kit", "Start, check and bundle a bot",
		newKitNew(), newKitCheck(), newKitBundle(), newKitLanguages(), newKitTranslate(), newKitBundleForBuild())
}

func newKitNew() *cobra.Command {
	languages := strings.Join(games.StarterLanguages(), ", ")
	cmd := &cobra.Command{
		Use:     "new LANGUAGE DIR",
		Short:   "Write a starter bot",
		Long:    "Write a starter bot for any game, in one of these languages:\n" + languages + ".",
		Example: "  referee kit new python mybot",
		Args:    argCount(2, 2),
	}
	var flags leagueFlags
	cmd.Flags().StringVar(&flags.name, "league", "wood2", "write it for the game of this `LEAGUE`, a name or a file")
	var file defaultsFlag
	file.add(cmd.Flags())
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := file.read(cmd, flags.name)
		if err != nil {
			return err
		}
		flags.name, err = settings.League()
		if err != nil {
			return err
		}
		settings.Announce(cmd.Context())
		league, err := flags.load()
		if err != nil {
			return err
		}
		game := games.Of(league.Game)
		path, err := games.WriteStarter(game, args[0], args[1])
		if errors.Is(err, games.ErrNoStarter) {
			return usageError{err}
		}
		if err != nil {
			return err
		}
		return out.print(writtenStarter{File: path, boss: game.Bosses[0], league: flags.name})
	}
	return cmd
}

type writtenStarter struct {
	File   string `json:"file"`
	boss   string
	league string
}

func (s writtenStarter) String() string {
	file := termtext.Line(bot.Quote(s.File))
	league := termtext.Line(bot.Quote(s.league))
	return fmt.Sprintf("Wrote %s. Look for YOUR STRATEGY in it, and play it with:\n", file) +
		fmt.Sprintf("  referee play %s boss:%s --league %s\n", file, s.boss, league)
}

func newKitBundle() *cobra.Command {
	return &cobra.Command{
		Use:     "bundle FILE|DIR",
		Short:   "Print a bot of several files as the one file that CodinGame takes",
		Example: "  referee kit bundle mybot > codingame.py",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := players.OpenSource(cmd.Context(), args[0])
			if errors.Is(err, toolchain.ErrNoSource) {
				return usageError{err}
			}
			if err != nil {
				return err
			}
			text, err := source.Bundle(cmd.Context())
			if err != nil {
				return err
			}
			return printText(cmd, text)
		},
	}
}

// newKitTranslate is what a sandbox runs, so that the referee itself never parses a stranger's source.
func newKitTranslate() *cobra.Command {
	return &cobra.Command{
		Use:    toolchain.TranslateCommand + " LANGUAGE INPUT OUTPUT",
		Hidden: true,
		Args:   argCount(3, 3),
		RunE:   func(_ *cobra.Command, args []string) error { return toolchain.TranslateFile(args[0], args[1], args[2]) },
	}
}

// newKitBundleForBuild writes a Go bot as the compiler gets it. It stays because it was released.
func newKitBundleForBuild() *cobra.Command {
	return &cobra.Command{
		Use:    "bundle-for-build SOURCE TARGET",
		Hidden: true,
		Args:   argCount(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := toolchain.Open(cmd.Context(), args[0], false)
			if err != nil {
				return err
			}
			translated, err := source.Translated(cmd.Context())
			if err != nil {
				return err
			}
			return os.WriteFile(args[1], translated.Files[translated.Entry()], 0o666)
		},
	}
}

func newKitLanguages() *cobra.Command {
	cmd := &cobra.Command{Use: "languages", Short: "Print how source files are built and run", Args: argCount(0, 0)}
	out := addOutput(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		languages, err := toolchain.Languages()
		if err != nil {
			return err
		}
		return out.print(languageList(languages))
	}
	return cmd
}

type languageList []toolchain.Language

func (list languageList) String() string {
	text := "# To change a command or add a language, put its entry in " + toolchain.UserFile() + "\n"
	for _, language := range list {
		text += fmt.Sprintf("%s:\n  extensions: [%s]\n", language.Name, strings.Join(language.Extensions, ", "))
		if language.Build != "" {
			text += fmt.Sprintf("  build: %q\n", language.Build)
		}
		if language.Check != "" {
			text += fmt.Sprintf("  check: %q\n", language.Check)
		}
		text += fmt.Sprintf("  run: %q\n", language.Run)
	}
	return termtext.Block("", text)
}
