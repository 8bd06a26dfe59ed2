package frozen

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// In an archive, the recipe has a name of its own, and the files lie in a folder.
const (
	recipeName  = "recipe.json"
	filesPrefix = "files/"
)

const maxRecipeMiB = 1

// Pack returns the bot as a zip archive.
func (b *Bot) Pack() ([]byte, error) {
	recipe, err := json.Marshal(b.Recipe)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := packFile(archive, recipeName, File{Content: recipe}); err != nil {
		return nil, err
	}
	for _, name := range b.Paths() {
		if err := packFile(archive, filesPrefix+name, b.Files[name]); err != nil {
			return nil, fmt.Errorf("pack %s: %w", name, err)
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

func packFile(archive *zip.Writer, name string, file File) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	header.SetMode(file.mode())
	writer, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	_, err = writer.Write(file.Content)
	return err
}

func (f File) mode() fs.FileMode {
	if f.IsExecutable {
		return 0o777
	}
	return 0o666
}

// Unpack reads what [Bot.Pack] wrote.
func Unpack(packed []byte) (*Bot, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, fmt.Errorf("unpack the frozen bot: %w", err)
	}
	if err := checkSizes(archive.File); err != nil {
		return nil, err
	}
	unpacked := &Bot{Files: map[string]File{}}
	for _, entry := range archive.File {
		if err := unpacked.addEntry(entry); err != nil {
			return nil, fmt.Errorf("unpack the frozen bot's %s: %w", entry.Name, err)
		}
	}
	if unpacked.Boss == "" && len(unpacked.Args) == 0 {
		return nil, fmt.Errorf("the frozen bot has no command in its %s", recipeName)
	}
	return unpacked, nil
}

// checkSizes goes by the sizes that the entries state, since the zip reader refuses to give more.
func checkSizes(entries []*zip.File) error {
	const recipes = 1
	if len(entries) > maxFiles+recipes {
		return errTooMany
	}
	var room, recipeRoom uint64 = maxMiB << 20, maxRecipeMiB << 20
	for _, entry := range entries {
		size := entry.UncompressedSize64
		isFile := strings.HasPrefix(entry.Name, filesPrefix)
		switch {
		case isFile && size > room:
			return errTooLarge
		case isFile:
			room -= size
		case size > recipeRoom:
			return fmt.Errorf("a frozen bot's command has at most %d MiB", maxRecipeMiB)
		default:
			recipeRoom -= size
		}
	}
	return nil
}

func (b *Bot) addEntry(entry *zip.File) error {
	reader, err := entry.Open()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	content, err := io.ReadAll(reader)
	if err != nil {
		return err
	}
	name, isFile := strings.CutPrefix(entry.Name, filesPrefix)
	if !isFile {
		return json.Unmarshal(content, &b.Recipe)
	}
	b.Files[name] = File{Content: content, IsExecutable: entry.Mode()&0o111 != 0}
	return nil
}
