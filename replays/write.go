package replays

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Encode returns the replay as JSON that has passed the schema.
func (r *Replay) Encode() ([]byte, error) {
	// The default escaping of < and > lets the JSON stand inside a page's script element.
	data, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	data = append(data, '\n')
	if err := validate(data); err != nil {
		return nil, err
	}
	return data, nil
}

// Save writes the replay to a new file, all of it or nothing, and returns its path. That is the path given unless it
// is taken: then "-2", "-3" and so on go before the extension. A path that ends in .gz is compressed.
func (r *Replay) Save(path string) (string, error) {
	err := r.writeThen(path, func(temporary string) error {
		stem, extension := splitExtension(path)
		for n := 2; ; n++ {
			if err := publish(temporary, path); !errors.Is(err, fs.ErrExist) {
				return err
			}
			path = stem + "-" + strconv.Itoa(n) + extension
		}
	})
	if err != nil {
		return "", err
	}
	return path, nil
}

// Overwrite is like [Replay.Save], but replaces the file if there is one.
func (r *Replay) Overwrite(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		// A pipe or a device such as /dev/null is written to, never replaced.
		data, err := r.encodeFor(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, data, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return r.writeThen(path, func(temporary string) error { return os.Rename(temporary, path) })
}

// writeThen writes a temporary file beside path, and has finish give it its real name.
func (r *Replay) writeThen(path string, finish func(temporary string) error) error {
	data, err := r.encodeFor(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(dir, ".replay-"+rand.Text()+".tmp")
	defer os.Remove(temporary)
	if err := writeDurably(temporary, data); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return finish(temporary)
}

func (r *Replay) encodeFor(path string) ([]byte, error) {
	data, err := r.Encode()
	if err != nil || !strings.EqualFold(filepath.Ext(path), ".gz") {
		return data, err
	}
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, err = writer.Write(data)
	if err := errors.Join(err, writer.Close()); err != nil {
		return nil, err
	}
	return zipped.Bytes(), nil
}

func writeDurably(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		if _, err = file.Write(data); err == nil {
			err = file.Sync()
		}
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err // the temporary name would mean nothing to the user
	}
	return err
}

// publish gives a finished file a name, and fails with fs.ErrExist if that is taken.
func publish(temporary, path string) error {
	err := os.Link(temporary, path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// This file system has no hard links: claim the name, then replace the claim.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := claim.Close(); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// splitExtension keeps .json.gz together.
func splitExtension(path string) (stem, extension string) {
	stem = strings.TrimSuffix(path, filepath.Ext(path))
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	return stem, path[len(stem):]
}
