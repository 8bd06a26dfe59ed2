package series

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	compact "github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// maxArchivedBytes is more than any game takes up, given the limits on a bot's output.
const maxArchivedBytes = 64 << 20

// An archiveEntry says where a game's compact record is in the archive: its transcript, and then its stderr log.
type archiveEntry struct {
	Offset          int64 `json:"offset"`
	TranscriptBytes int64 `json:"transcript_bytes"`
	StderrBytes     int64 `json:"stderr_bytes,omitempty"`
	// Checksum tells these bytes from another game's, which take their place if a power cut has shortened the archive.
	Checksum uint32    `json:"crc32"`
	PlayedAt time.Time `json:"played_at"`
}

func (e *archiveEntry) end() int64 { return e.Offset + e.TranscriptBytes + e.StderrBytes }

func (e *archiveEntry) isPossible() bool {
	isSize := func(size int64) bool { return size >= 0 && size <= maxArchivedBytes }
	return e.Offset >= 0 && isSize(e.TranscriptBytes) && isSize(e.StderrBytes)
}

// A packedGame is ready for the archive. Its entry still lacks the offset.
type packedGame struct {
	entry archiveEntry
	data  []byte
}

func pack(replay *replays.Replay) (*packedGame, error) {
	parts, err := compact.NewQuickly(replay)
	if err != nil {
		return nil, err
	}
	data := slices.Concat(parts.Transcript, parts.StderrLog)
	entry := archiveEntry{
		TranscriptBytes: int64(len(parts.Transcript)),
		StderrBytes:     int64(len(parts.StderrLog)),
		Checksum:        crc32.ChecksumIEEE(data),
		PlayedAt:        replay.PlayedAt,
	}
	return &packedGame{entry: entry, data: data}, nil
}

// An archive is the file of compact records, open for adding to. The lines of the results are its index.
type archive struct {
	file *os.File
	size int64
}

// openArchive drops whatever follows the bytes in use, since that is a game whose result was never stored.
func openArchive(path string, bytesInUse int64) (*archive, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	size := min(info.Size(), bytesInUse)
	if err := file.Truncate(size); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &archive{file: file, size: size}, nil
}

func (a *archive) add(game *packedGame) (*archiveEntry, error) {
	if _, err := a.file.WriteAt(game.data, a.size); err != nil {
		return nil, err
	}
	entry := game.entry
	entry.Offset = a.size
	a.size = entry.end()
	return &entry, nil
}

func (a *archive) close() error { return errors.Join(a.file.Sync(), a.file.Close()) }

func readArchived(dir fs.FS, entry *archiveEntry) (compact.Record, error) {
	file, err := dir.Open(archiveFile)
	if err != nil {
		return compact.Record{}, err
	}
	defer func() { _ = file.Close() }()
	if err := skip(file, entry.Offset); err != nil {
		return compact.Record{}, fmt.Errorf("find it in %s: %w", archiveFile, err)
	}
	data, err := io.ReadAll(io.LimitReader(file, entry.TranscriptBytes+entry.StderrBytes))
	if err != nil {
		return compact.Record{}, err
	}
	isWhole := int64(len(data)) == entry.TranscriptBytes+entry.StderrBytes
	if !isWhole || crc32.ChecksumIEEE(data) != entry.Checksum {
		return compact.Record{}, fmt.Errorf("its record in %s is damaged (delete its line of %s to have it played again)",
			archiveFile, resultsFile)
	}
	return compact.Record{Transcript: data[:entry.TranscriptBytes], StderrLog: data[entry.TranscriptBytes:]}, nil
}

func skip(file fs.File, bytes int64) error {
	if seeker, canSeek := file.(io.Seeker); canSeek {
		_, err := seeker.Seek(bytes, io.SeekStart)
		return err
	}
	_, err := io.CopyN(io.Discard, file, bytes)
	return err
}
