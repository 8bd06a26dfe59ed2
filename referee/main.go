// Command referee plays submarine games between bots. Run it with --help for its commands.
package main

import (
	"context"
	"os"

	"github.com/periscope-referee/periscope/referee/internal/cli"
)

func main() { os.Exit(run()) }

func run() int { return cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }
