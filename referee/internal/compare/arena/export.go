package arena

import (
	"context"
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// Exported reports where a bot's files were written.
type Exported struct {
	Name        string   `json:"name"`
	Bot         string   `json:"bot"`
	Dir         string   `json:"dir"`
	Files       []string `json:"files"`
	IsSandboxed bool     `json:"sandboxed,omitempty"`
}

// Export writes a bot's frozen files, byte for byte, into a folder that is new or empty.
func (a *Arena) Export(ctx context.Context, name, dir string) (*Exported, error) {
	found, err := a.Bot(ctx, name)
	if err != nil {
		return nil, err
	}
	stored, err := players.LoadFrozen(ctx, a.Arena, found)
	if err != nil {
		return nil, err
	}
	if len(stored.Files) == 0 {
		return nil, fmt.Errorf("%s has no files, since it was added as %s", found.Name, found.Given)
	}
	if err := stored.Export(dir); err != nil {
		return nil, err
	}
	return &Exported{
		Name: found.Name, Bot: found.Given, Dir: dir, Files: stored.Names(), IsSandboxed: stored.IsSandboxed,
	}, nil
}

func (e *Exported) String() string {
	table := termtext.NewTable()
	table.Row(fmt.Sprintf("Wrote %s into %s.", listFiles(e.Files), e.Dir))
	table.Row(fmt.Sprintf("%s was added as: %s", e.Name, e.Bot))
	if e.IsSandboxed {
		table.Row("The arena runs it only in a sandbox. For these files, that is up to you: add --sandbox.")
	}
	return table.String()
}
