package bot

import (
	"sync"

	"github.com/periscope-referee/periscope/referee/internal/bot/keeper"
)

// A keeperPool saves idle keepers for the next match, since starting one costs more than starting a bot.
type keeperPool struct {
	mutex sync.Mutex
	idle  []*keeper.Keeper
}

func (p *keeperPool) take() (*keeper.Keeper, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return keeper.New()
	}
	k := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return k, nil
}

func (p *keeperPool) put(k *keeper.Keeper) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, k)
}

func (p *keeperPool) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	keeper.Close(p.idle...)
	p.idle = nil
}
