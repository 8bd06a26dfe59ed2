package cli

import (
	"cmp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/replaydir"
	"github.com/periscope-referee/periscope/referee/internal/run/debugger"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
	"github.com/periscope-referee/periscope/replays"
)

// longestRerunTimeout is the longest that a league can give a turn.
const longestRerunTimeout = time.Hour

type rerunFlags struct {
	seat       int
	player     string
	turn       turnFlags
	isCheck    bool
	timeout    time.Duration
	debugger   string
	onlyInputs bool
	out        *output
}

func newReplayRerun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rerun FILE|DIR BOT",
		Short: "Feed a bot what one seat received, and report where it answers differently",
		Long: "Feed a bot exactly what one seat received, with no clock and its stderr on the terminal,\n" +
			"and report the first turn on which it answers differently. The seat is the one that BOT\n" +
			"played. With a folder or a series, do so for each replay, and sum up.\n\n" + botUsage,
		Example: "  referee replay rerun lost.json bot.py\n" +
			"  referee replay rerun matches bot.py --check\n" +
			"  referee replay rerun lost.json new.py --player bot.py --turn 41\n" +
			"  referee replay rerun lost.json bot.py --turn 41 --debug pdb\n" +
			"  referee replay rerun lost.json --seat 0 --inputs > input.txt",
		Args: argCount(1, 2),
	}
	var f rerunFlags
	flags := cmd.Flags()
	flags.IntVar(&f.seat, "seat", 0, "take the input of seat `N`, counted from 0")
	flags.StringVar(&f.player, "player", "", "take the input of the recorded player `NAME`")
	f.turn.add(flags, "go past any differences, and ask about")
	flags.BoolVar(&f.isCheck, "check", false, "fail if any answer differs")
	flags.DurationVar(&f.timeout, "timeout", 0, "give up on an answer after a `TIME` such as 30s, or never if 0")
	flags.StringVar(&f.debugger, "debug", "", "run the bot under a `DEBUGGER`: gdb or pdb")
	flags.BoolVar(&f.onlyInputs, "inputs", false, "run no bot, and print the input instead")
	f.out = addOutput(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *rerunFlags) check(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	hasBot := len(args) == 2
	switch {
	case hasBot == f.onlyInputs:
		return usagef("give either a BOT or --inputs")
	case given("player") && f.player == "":
		return usagef("--player needs a name")
	case f.onlyInputs && !given("seat") && !given("player"):
		return usagef("--inputs needs --seat or --player")
	case given("debug") && !slices.Contains(debugger.Names(), f.debugger):
		return usagef("--debug must be gdb or pdb")
	case f.timeout < 0 || f.timeout > longestRerunTimeout:
		return usagef("--timeout must be from 0 to 1h")
	}
	if name := firstGiven(cmd, "turn", "own-turn", "debug", "inputs"); name != "" && replaydir.IsFolder(args[0]) {
		return usagef("--%s needs one replay, and %s is a folder", name, args[0])
	}
	return cmp.Or(
		refuseTogether(cmd, "seat", "player"),
		refuseTogether(cmd, "turn", "own-turn"),
		refuseTogether(cmd, "inputs", "check", "timeout", "debug"),
		refuseTogether(cmd, "debug", "check", "timeout", "json"),
	)
}

func (f *rerunFlags) request(cmd *cobra.Command, args []string) rerun.Request {
	request := rerun.Request{Seat: rerun.SeatChoice{Player: f.player}, Turn: f.turn.choice(cmd), IsCheck: f.isCheck}
	if !f.onlyInputs {
		request.Bot = args[1]
	}
	if cmd.Flags().Changed("seat") {
		request.Seat.Number = &f.seat
	}
	if cmd.Flags().Changed("timeout") {
		request.Timeout = &f.timeout
	}
	return request
}

func (f *rerunFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	request := f.request(cmd, args)
	if replaydir.IsFolder(args[0]) {
		return f.rerunFolder(cmd, request, args[0])
	}
	replay, err := imported.ReadFile(args[0])
	if err != nil {
		return err
	}
	switch {
	case f.onlyInputs:
		return printInputs(cmd, request, replay)
	case f.debugger != "":
		return f.debug(cmd, request, replay)
	}
	return f.rerun(cmd, request, replay)
}

func printInputs(cmd *cobra.Command, request rerun.Request, replay *replays.Replay) error {
	script, err := request.Script(replay)
	if err != nil {
		return err
	}
	return printText(cmd, script.Input())
}

func (f *rerunFlags) rerun(cmd *cobra.Command, request rerun.Request, replay *replays.Replay) error {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	report, err := request.Run(ctx, replay, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	return cmp.Or(f.out.print(report), report.Err(f.isCheck))
}

func (f *rerunFlags) rerunFolder(cmd *cobra.Command, request rerun.Request, dir string) error {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	report, err := request.RunFolder(ctx, dir, replaydir.List(dir))
	if report == nil {
		return err
	}
	return cmp.Or(f.out.print(report), err, report.Err(f.isCheck))
}

func (f *rerunFlags) debug(cmd *cobra.Command, request rerun.Request, replay *replays.Replay) error {
	// Ctrl-C ends only the build. After that it is the debugger's.
	building, stop := interruptible(cmd.Context())
	target, err := request.ForDebugger(building, replay)
	stop()
	if err != nil {
		return err
	}
	terminal := debugger.Terminal{Keyboard: cmd.InOrStdin(), Screen: cmd.OutOrStdout(), Errors: cmd.ErrOrStderr()}
	status, err := debugger.Run(cmd.Context(), f.debugger, target, terminal)
	if err != nil {
		return err
	}
	return quietExit(status)
}
