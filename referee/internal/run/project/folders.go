package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxListed bounds the files and folders that one search of a tree may look at.
	maxListed = 20_000
	// bundleMarkBytes is how far into a bundle its mark may stand.
	bundleMarkBytes = 512
	// HomeMark is the name of an empty file that marks the top folder in a copy of a project.
	HomeMark = ".periscope-project"
)

// List returns, sorted, the source files in a folder and below it that have one of the extensions. It leaves out tests,
// build output, installed libraries, hidden files, earlier bundles and whatever cannot be read.
//
// It looks only at the folder's own files if that is shared with other things, as a home folder is. It does the same
// if the tree is too large, unless the user named that folder as the bot: that is an error.
func (c *Collector) List(dir string, extensions ...string) ([]string, error) {
	paths, isWhole := listTree(dir, !IsSharedFolder(dir))
	if !isWhole && dir == c.GivenFolder {
		return nil, fmt.Errorf("%s holds more than the limit of %d files; name the bot's entry file", dir, maxListed)
	}
	if !isWhole {
		paths, _ = listTree(dir, false)
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		hasExtension := slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
		return !hasExtension || isTestFile(filepath.Base(path)) || !c.isOriginalSource(path)
	}), nil
}

// FilesAround lists the files of any kind in a folder and below it, apart from those in the folders that
// [Collector.List] leaves out. Of a tree that is shared or too large, it lists only the folder's own.
func FilesAround(dir string) []string {
	if paths, isWhole := listTree(dir, !IsSharedFolder(dir)); isWhole {
		return paths
	}
	return FilesIn(dir)
}

// FilesIn lists a folder's own files that are not hidden.
func FilesIn(dir string) []string {
	paths, _ := listTree(dir, false)
	return paths
}

// listTree also reports whether it got to the end within the limit.
func listTree(dir string, descend bool) (paths []string, isWhole bool) {
	seen := 0
	// A folder that cannot be read is passed over.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		path := filepath.Join(dir, filepath.FromSlash(name))
		switch {
		case seen > maxListed:
			return fs.SkipAll
		case err != nil || name == ".":
			return nil
		case entry.IsDir() && (!descend || isSkippedFolder(path)):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, seen <= maxListed
}

func (c *Collector) isOriginalSource(path string) bool {
	text, err := c.Peek(path)
	return err == nil && !strings.Contains(text[:min(len(text), bundleMarkBytes)], BundleMark)
}

// isSkippedFolder knows the usual folders of tests, build output and installed libraries.
func isSkippedFolder(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	const usual = "test tests __tests__ testdata spec benches node_modules __pycache__ site-packages " +
		"target build dist out obj cmakefiles"
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "cmake-build-") {
		return !isPackageFolder(path)
	}
	if slices.Contains(strings.Fields(usual), name) {
		return !isPackageFolder(path)
	}
	return exists(filepath.Join(path, "pyvenv.cfg")) || exists(filepath.Join(path, "CMakeCache.txt"))
}

// isPackageFolder reports whether a folder is within Maven's src/main, where "target" or "build" is a package's name.
func isPackageFolder(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/src/main/")
}

// isTestFile knows names such as test_map.py, map_test.go, map.spec.ts and MapTest.java.
func isTestFile(name string) bool {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	for _, suffix := range strings.Fields("_test _tests .test .spec _spec Test Tests") {
		if strings.HasSuffix(stem, suffix) {
			return true
		}
	}
	return strings.HasPrefix(stem, "test_") || stem == "test" || stem == "tests" || stem == "conftest"
}

// IsSharedFolder reports whether a folder holds all sorts of things, and so is no project even if a bot lies in it.
func IsSharedFolder(dir string) bool {
	shared := []string{filepath.Dir(dir), os.TempDir()} // only a root is its own parent
	if home, err := os.UserHomeDir(); err == nil {
		for _, name := range []string{".", "..", "Desktop", "Documents", "Downloads"} {
			shared = append(shared, filepath.Join(home, name))
		}
	}
	return slices.ContainsFunc(shared, func(other string) bool { return filepath.Clean(other) == filepath.Clean(dir) })
}

// HomeOf guesses the top folder of the project that a file belongs to. That is the nearest with a manifest or a
// repository, or else the one above a src folder, or else the file's own.
func HomeOf(path string) string {
	const manifests = ".git Cargo.toml go.mod pom.xml build.gradle build.gradle.kts CMakeLists.txt Makefile " +
		"package.json tsconfig.json pyproject.toml " + HomeMark
	home := filepath.Dir(path)
	for dir := home; !IsSharedFolder(dir); dir = filepath.Dir(dir) {
		for name := range strings.FieldsSeq(manifests) {
			if exists(filepath.Join(dir, name)) {
				return dir
			}
		}
		if parent := filepath.Dir(dir); filepath.Base(dir) == "src" && !IsSharedFolder(parent) {
			return parent
		}
	}
	return home
}

// CommonFolder returns the deepest folder, from dir upwards, that holds a path.
func CommonFolder(dir, path string) string {
	for !IsWithin(path, dir) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	return dir
}

// IsWithin reports whether a path is a folder itself, or lies below it.
func IsWithin(path, dir string) bool {
	within, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(within)
}

// relative is for a path that is within the root.
func relative(root, path string) string {
	within, _ := filepath.Rel(root, path)
	return filepath.ToSlash(within)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
