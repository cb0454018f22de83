package localpg

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const oldestMajor = 15

// Binaries is one installation of PostgreSQL's programs.
type Binaries struct {
	Dir   string
	Major int
}

// Path returns where a program such as pg_basebackup is.
func (b Binaries) Path(program string) string { return filepath.Join(b.Dir, program) }

// Find returns the installation that a new cluster would use: the one in binDir if that is
// given, else the one on PATH, else the newest in the places where packages put them.
func Find(binDir string) (Binaries, error) { return find(binDir, "postgres", 0) }

// FindClient returns the path of a client program such as pg_dump, of the given major version if that is installed.
func FindClient(binDir, program string, major int) (string, error) {
	binaries, err := find(binDir, program, major)
	if err != nil {
		binaries, err = find(binDir, program, 0)
	}
	return binaries.Path(program), err
}

// find looks for a program of one major version, or of any supported one if major is 0.
func find(binDir, program string, major int) (Binaries, error) {
	all := installed(binDir, program)
	for _, b := range all {
		if b.Major == major || major == 0 && b.Major >= oldestMajor {
			return b, nil
		}
	}
	var found []string
	for _, b := range all {
		found = append(found, fmt.Sprintf("version %d in %s", b.Major, b.Dir))
	}
	seen := "found " + cmp.Or(strings.Join(found, ", "), "none")
	if binDir != "" && len(all) == 0 {
		seen = fmt.Sprintf("QUORATE_PG_BIN is %s, which has no working %s", binDir, program)
	}
	if major != 0 {
		return Binaries{}, fmt.Errorf("the data was written by PostgreSQL %[1]d, and no other major version can open it (%[2]s). "+
			"Nothing was changed. Install PostgreSQL %[1]d, or set QUORATE_PG_BIN to the folder of its programs. "+
			"To change version, run `quorate-server backup` with %[1]d, then `quorate-server restore` into a new data directory", major, seen)
	}
	return Binaries{}, fmt.Errorf("the program %s of PostgreSQL %d or later is needed (%s). "+
		"Install it (`apt-get install postgresql`, `brew install postgresql@18`, or `make run` in a checkout), "+
		"set QUORATE_PG_BIN to the folder that holds it, or set DATABASE_URL to use another database", program, oldestMajor, seen)
}

// installed lists the working copies of a program in order of preference.
func installed(binDir, program string) []Binaries {
	if binDir != "" {
		return probe(program, filepath.Join(binDir, program))
	}
	var all []Binaries
	if path, err := exec.LookPath(program); err == nil {
		all = probe(program, path)
	}
	var packaged []Binaries
	for _, pattern := range usualPlaces() {
		paths, _ := filepath.Glob(filepath.Join(pattern, program))
		packaged = append(packaged, probe(program, paths...)...)
	}
	slices.SortStableFunc(packaged, func(a, b Binaries) int { return b.Major - a.Major })
	for _, b := range packaged {
		if !slices.Contains(all, b) {
			all = append(all, b)
		}
	}
	return all
}

// usualPlaces are where packages put PostgreSQL. The micromamba ones are those of scripts/setup.sh.
func usualPlaces() []string {
	places := []string{
		"/usr/lib/postgresql/*/bin",                          // Debian, Ubuntu
		"/usr/pgsql-*/bin",                                   // Red Hat
		"/usr/libexec/postgresql*",                           // Alpine
		"/opt/homebrew/opt/postgresql*/bin",                  // Homebrew on Apple silicon
		"/usr/local/opt/postgresql*/bin",                     // Homebrew on Intel
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",     // Homebrew on Linux
		"/Applications/Postgres.app/Contents/Versions/*/bin", // Postgres.app
		"/opt/quorate-postgresql/bin",                        // micromamba, as root
	}
	if home, err := os.UserHomeDir(); err == nil {
		places = append(places, filepath.Join(home, ".local/share/quorate-postgresql/bin"))
	}
	return places
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// probe asks each copy of a program for its version, and leaves out those that do not say.
func probe(program string, paths ...string) []Binaries {
	var working []Binaries
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err != nil {
			continue
		}
		// A link's target lies beside the other programs, unless it is a wrapper for all of them.
		if target, err := filepath.EvalSymlinks(path); err == nil && filepath.Base(target) == program {
			path = target
		}
		out, _ := exec.Command(path, "--version").Output()
		if match := versionLine.FindSubmatch(out); match != nil {
			major, _ := strconv.Atoi(string(match[1]))
			working = append(working, Binaries{Dir: filepath.Dir(path), Major: major})
		}
	}
	return working
}

// storedVersion returns the major version that wrote dataDir, or 0 if there is no such folder.
func storedVersion(dataDir string) (int, error) {
	if _, err := os.Lstat(dataDir); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	text, err := os.ReadFile(filepath.Join(dataDir, "PG_VERSION"))
	if errors.Is(err, fs.ErrPermission) {
		return 0, fmt.Errorf("%w; run as the user who owns it, or set QUORATE_DATA_DIR to another folder", err)
	}
	major, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	if major <= 0 {
		return 0, fmt.Errorf("%s has no valid PG_VERSION, so it is not a PostgreSQL cluster. "+
			"Nothing was changed. Move it away, or set QUORATE_DATA_DIR to another folder", dataDir)
	}
	return major, nil
}
