package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/replays"
)

// folderHandler serves a list of the replays directly in a folder, and each of them. No path or link leads out of the
// folder. Its list links to back, the address of the series that the folder belongs to, unless back is empty.
func folderHandler(root *os.Root, back string) http.Handler {
	served := &folder{root: root, back: back}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", pageHandler(back, served.renderList))
	mux.Handle("GET /match/{name}", pageHandler(listFromMatch, served.renderMatch))
	return mux
}

// listFromMatch is the address of a folder's list, relative to that of one of its matches.
const listFromMatch = "../"

// A folder is a folder of replays that is being served.
type folder struct {
	root *os.Root
	back string

	// mutex guards cache, which holds the last scan's files by name, so that a file is read again only if it changes.
	mutex sync.Mutex
	cache map[string]*replayFile
}

// A replayFile is one file of a folder. It has either a Replay, without the turns, or the Problem in reading that.
type replayFile struct {
	Name string
	imported.Game
	Problem error

	size     int64
	modified time.Time
}

func (f *folder) renderList(request *http.Request) ([]byte, error) {
	files, err := f.scan()
	if err != nil {
		return nil, err
	}
	list := newListPage(files, request.URL.Query())
	list.folderName = f.root.Name()
	list.Back = f.back
	return renderStatic(list)
}

func (f *folder) renderMatch(request *http.Request) ([]byte, error) {
	name := request.PathValue("name")
	file, err := f.open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer file.Close()
	opened, err := imported.Read(file, replays.Read)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	files, err := f.scan()
	if err != nil {
		return nil, err
	}
	return pageOfGame(opened, navigationInList(files, request.URL.Query(), name))
}

// open opens one of the folder's replays. Its errors leave out the file's name, which the pages show themselves.
func (f *folder) open(name string) (*os.File, error) {
	if !isReplayName(name) || !f.isRegularFile(name) {
		return nil, fmt.Errorf("no such replay within the folder: %w", fs.ErrNotExist)
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err) // The wrapper is an fs.PathError, which adds the name.
	}
	return file, nil
}

// readHeading reads all of a file only if its end is in doubt.
func (f *folder) readHeading(name string) (imported.Game, error) {
	file, err := f.open(name)
	if err != nil {
		return imported.Game{}, err
	}
	defer file.Close()
	decode := replays.Read
	if endsAsWritten(file) {
		decode = replays.ReadHeading
	}
	opened, err := imported.Read(file, decode)
	if err == nil {
		opened.Replay.Turns = nil
	}
	return opened, err
}

// isReplayName reports whether a name could be that of a replay directly in the folder.
func isReplayName(name string) bool {
	isHidden := strings.HasPrefix(name, ".")
	isPath := strings.ContainsAny(name, `/\`)
	if isHidden || isPath {
		return false
	}
	lowerCase := strings.ToLower(name)
	return strings.HasSuffix(lowerCase, ".json") || strings.HasSuffix(lowerCase, ".json.gz")
}

// isRegularFile tells a file from such things as a named pipe, which would block for ever on being opened.
func (f *folder) isRegularFile(name string) bool {
	info, err := f.root.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// scan returns the folder's replay files, newest first.
func (f *folder) scan() ([]*replayFile, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()

	entries, err := fs.ReadDir(f.root.FS(), ".")
	if err != nil {
		return nil, fmt.Errorf("list the folder: %w", err)
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return entry.IsDir() || !isReplayName(entry.Name())
	})
	files := f.loadAll(entries)

	f.cache = make(map[string]*replayFile, len(files))
	for _, file := range files {
		f.cache[file.Name] = file
	}
	slices.SortStableFunc(files, func(a, b *replayFile) int { return b.modified.Compare(a.modified) })
	return files, nil
}

// loadAll shares the entries out among one goroutine for each core, since a folder may hold thousands.
func (f *folder) loadAll(entries []fs.DirEntry) []*replayFile {
	files := make([]*replayFile, len(entries))
	readerCount := runtime.GOMAXPROCS(0)
	var readers sync.WaitGroup
	for reader := range readerCount {
		readers.Go(func() {
			for i := reader; i < len(entries); i += readerCount {
				files[i] = f.load(entries[i])
			}
		})
	}
	readers.Wait()
	return files
}

// load reads the heading of a replay, unless the cache has it and the file is unchanged.
func (f *folder) load(entry fs.DirEntry) *replayFile {
	file := &replayFile{Name: entry.Name()}
	if info, err := entry.Info(); err == nil {
		file.size = info.Size()
		file.modified = info.ModTime()
	}
	if cached, found := f.cache[file.Name]; found && cached.isSameVersion(file) {
		return cached
	}
	file.Game, file.Problem = f.readHeading(file.Name)
	return file
}

func (f *replayFile) isSameVersion(other *replayFile) bool {
	return f.size == other.size && f.modified.Equal(other.modified)
}
